/** Typed text. If it is for a scene, that is the one that was showing when the typing began. */

import { classes, element, setProperties } from "./dom.js";
import { setting, store } from "./store.js";

/** @import {Widget} from "./blocks.js" */
/** @import {Field} from "./types.js" */

const PAUSE_MS = 300; // after which several lines are sent, for a preview of them

/** @param {Field} block @returns {Widget<Field>} */
export function field(block) {
  const plain = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
  /** @type {HTMLElement & {value: string}} */
  const box = element(block.lines > 1 ? "textarea" : "input", { ...plain, rows: `${block.lines}` });
  const caption = element("span");
  const node = element("label", {}, caption, box);
  const isInDialog = block.binding.command === "fill";
  const isOfScene = ["configure", "look"].includes(block.binding.command);
  /** While there is typing that has not been sent. @type {number | null} */ let scene_id = null;
  let [timer, sentAt] = [0, 0];

  const send = (text = box.value) => {
    clearTimeout(timer);
    if (scene_id === null) return;
    const { binding, is_number } = block;
    const meantFor = isOfScene ? scene_id : null;
    scene_id = null;
    store.commit(
      is_number ? { kind: "typednumber", ...binding, text } : setting(binding, text),
      meantFor,
    );
    sentAt = store.revision;
  };
  box.oninput = () => {
    scene_id ??= store.frame.saved.scene_id;
    store.finishTyping = () => send();
    if (!isOfScene) window.onpagehide = () => send(); // so that a reload loses none of it
    clearTimeout(timer);
    if (block.lines > 1) timer = setTimeout(() => send(), PAUSE_MS);
  };
  box.onchange = box.onblur = () => send();
  box.onpaste = (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!isInDialog || block.lines > 1 || !/[\t\n]/.test(text.trim())) return;
    event.preventDefault(); // one line could not hold these cells
    scene_id = store.frame.saved.scene_id;
    send(text);
  };

  const update = (/** @type {Field} */ next) => {
    const { label, value, shows_label, fault, style, is_number } = (block = next);
    if (scene_id !== store.frame.saved.scene_id && isOfScene) scene_id = null;
    if (scene_id === null && store.answered >= sentAt) setProperties(box, { value });
    setProperties(box, { ariaLabel: label, ariaInvalid: String(Boolean(fault)), title: fault });
    if (is_number) setProperties(box.style, { minWidth: `${Math.min(value.length + 2, 14)}ch` });
    setProperties(caption, { textContent: shows_label ? label : "" });
    setProperties(node, { className: classes("field", is_number ? `number ${style}` : style) });
  };
  return { node, update };
}
