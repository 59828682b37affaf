/** A box for typed text, which is sent when the user leaves it. */

import { setValue } from "../core/commands.js";
import { classes, element, setAttributes, setProperties } from "../core/dom.js";

/** @import {Context, Widget} from "../core/context.js" */
/** @import {Field} from "../types.js" */

const PAUSE_MS = 300; // after which prose is sent, so that its preview follows and a closed tab keeps it

/** @param {Context} context @param {Field} block @returns {Widget<Field>} */
export function field({ store }, block) {
  const isMultiline = block.lines > 1;
  const plain = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
  /** @type {HTMLElement & {value: string}} */
  const box = element(isMultiline ? "textarea" : "input", { ...plain, rows: `${block.lines}` });
  const caption = element("span");
  const node = element("label", {}, caption, box);
  const isInDialog = block.binding.command === "fill";
  const isOfScene = ["configure", "look"].includes(block.binding.command);
  const isProse = isMultiline || !(isInDialog || isOfScene || block.is_number);
  /** The scene that was showing when the unsent typing began. @type {number | null} */
  let scene_id = null;
  let [timer, sentAt] = [0, 0];

  const endTyping = () => {
    clearTimeout(timer);
    scene_id = null;
    if (store.typing === typing) store.typing = null;
  };
  const send = (text = box.value) => {
    if (scene_id === null) return;
    const [{ binding, is_number }, meantFor] = [block, isOfScene ? scene_id : null];
    endTyping();
    store.commit(
      is_number ? { kind: "typednumber", ...binding, text } : setValue(binding, text),
      meantFor,
    );
    sentAt = store.revision;
  };
  const typing = {
    commit: () => send(),
    discard() {
      endTyping();
      store.notify();
    },
  };

  box.oninput = () => {
    scene_id ??= store.frame.saved.scene_id;
    store.typing = typing;
    clearTimeout(timer);
    if (isProse) timer = setTimeout(typing.commit, PAUSE_MS);
  };
  box.onchange = box.onblur = typing.commit;
  // After an undo, the browser fires no "change" for the text that it last reported.
  box.onkeydown = (event) => {
    if (event.key === "Enter" && !isMultiline && !event.isComposing) send();
  };
  box.onpaste = (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!isInDialog || isMultiline || !/[\t\n]/.test(text.trim())) return;
    event.preventDefault(); // one line could not hold these cells
    scene_id = store.frame.saved.scene_id;
    send(text);
  };

  const update = (/** @type {Field} */ next) => {
    const { label, value, shows_label, fault, style, is_number } = (block = next);
    if (isOfScene && scene_id !== store.frame.saved.scene_id) endTyping();
    if (scene_id === null && store.answered >= sentAt) setProperties(box, { value });
    setAttributes(box, { "aria-label": label, "aria-invalid": Boolean(fault), title: fault });
    if (is_number) setProperties(box.style, { minWidth: `${Math.min(value.length + 2, 14)}ch` });
    setProperties(caption, { textContent: shows_label ? label : "" });
    const kind = is_number ? "number" : isMultiline ? "multiline" : "";
    setProperties(node, { className: classes("field", `${kind} ${style}`) });
  };
  return { node, update, remove: () => queueMicrotask(isOfScene ? endTyping : typing.commit) };
}
