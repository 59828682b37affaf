/** Buttons, choices, switches and uploads. */

import { classes, element, setChildren, setProperties } from "./dom.js";
import { icon } from "./icons.js";
import { Sheet } from "./sheet.js";
import { prefer, setting, store } from "./store.js";

/** @import {Widget} from "./blocks.js" */
/** @import {Button, Choice, Switch, Upload} from "./types.js" */

/** Gives a button its icon or its words. With both, the words follow the icon.
 * @param {HTMLElement} node @param {string} label @param {string} name @param {boolean} both */
export function setFace(node, label, name, both = false) {
  const isBare = name && !both;
  setChildren(node, [label, name], () => [...(name ? [icon(name)] : []), isBare ? "" : label]);
  setProperties(node, { ariaLabel: isBare ? label : null, title: isBare ? label : "" });
}

/** @param {Button} block @returns {Widget<Button>} */
export function button(block) {
  const node = element("button", { type: "button" });
  const thumbnail = block.figure && new Sheet({ isSketch: true });
  let scene_id = 0;
  node.onclick = ({ detail }) => {
    // The second half of a double click would land on whatever has taken this button's place.
    const isOnce = block.single_click;
    if (!block.command || (isOnce && detail > 1)) return;
    store.commit(block.command, isOnce || node.closest("[data-of-scene]") ? scene_id : null);
    if (block.closes_menu) store.commit(prefer({ menu: "" }));
  };
  const update = (/** @type {Button} */ next) => {
    [block, scene_id] = [next, store.frame.saved.scene_id];
    const { label, command, figure, style } = block;
    setProperties(node, { className: classes("button", style), disabled: !command });
    node.style.visibility = block.is_invisible ? "hidden" : "";
    if (!thumbnail || !figure) return setFace(node, label, block.icon, block.shows_label);
    setChildren(node, label, () => [thumbnail.node, label]);
    thumbnail.show(figure);
  };
  return { node, update, remove: () => thumbnail?.remove() };
}

/** @param {Choice} block @returns {Widget<Choice>} */
export function choice(block) {
  const { look } = block;
  const [caption, list] = [element("span"), element(look === "select" ? "select" : "div")];
  const node = element("div", { class: `svm-choice svm-${look}` }, caption, list);
  const pick = (/** @type {number} */ k) =>
    store.commit(setting(block.binding, block.options[k].value));
  if (list instanceof HTMLSelectElement) list.onchange = () => pick(list.selectedIndex);
  else list.role = look === "tabs" ? "tablist" : "group";
  if (look === "tabs") list.onkeydown = moveAmongTabs;

  const option = (/** @type {Choice["options"][0]} */ { label, icon }, /** @type {number} */ k) => {
    if (look === "select") return element("option", {}, label);
    const made = element("button", { type: "button", ...(look === "tabs" && { role: "tab" }) });
    setFace(made, label, icon);
    made.onclick = () => pick(k);
    return made;
  };
  let shown = -2;
  const update = (/** @type {Choice} */ next) => {
    const { label, binding, value, options, shows_label } = (block = next);
    const now = store.valueOf(binding, value);
    const chosen = options.findIndex((option) => option.value === now);
    setProperties(caption, { textContent: shows_label ? label : "" });
    setProperties(list, { ariaLabel: label });
    if (list instanceof HTMLSelectElement) {
      // With none of them chosen, the list shows its own name.
      const name = element("option", { hidden: "" }, label);
      const listed = () => [...options.map(option), ...(chosen < 0 ? [name] : [])];
      setChildren(list, [chosen < 0 && label, options], listed);
      return setProperties(list, { selectedIndex: chosen < 0 ? options.length : chosen });
    }
    setChildren(list, options, () => options.map(option));
    [...list.children].forEach((child, k) => {
      const state = String(k === chosen);
      if (look === "segments") setProperties(child, { ariaPressed: state });
      else setProperties(child, { ariaSelected: state, tabIndex: k === chosen ? 0 : -1 });
    });
    if (look === "tabs" && chosen !== shown) {
      list.scrollLeft = /** @type {HTMLElement} */ (list.children[chosen])?.offsetLeft - 100;
    }
    shown = chosen;
  };
  return { node, update };
}

/** @param {KeyboardEvent} event */
function moveAmongTabs(event) {
  const tabs = [.../** @type {HTMLElement} */ (event.currentTarget).querySelectorAll("button")];
  const at = tabs.findIndex((tab) => tab === event.target);
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  tabs.at(to % tabs.length)?.focus();
  tabs.at(to % tabs.length)?.click();
}

/** @param {Switch} block @returns {Widget<Switch>} */
export function toggle(block) {
  const [box, caption] = [element("input", { type: "checkbox" }), element("span")];
  box.onchange = () => store.commit(setting(block.binding, box.checked));
  const update = (/** @type {Switch} */ next) => {
    const { label, binding, value } = (block = next);
    setProperties(box, { checked: store.valueOf(binding, value) });
    setProperties(caption, { textContent: label });
  };
  return { node: element("label", { class: "svm-switch" }, box, caption), update };
}

/** @param {Upload} block @returns {Widget<Upload>} */
export function upload(block) {
  const [input, caption] = [element("input", { type: "file" }), element("span")];
  const fault = element("span", { class: "svm-warning", role: "alert" });
  const face = element("label", { class: "svm-button" }, input, caption);
  input.onchange = () => {
    const [file] = input.files ?? [];
    if (!file) return;
    fault.textContent = file.size > block.max_bytes ? store.frame.words.too_large : "";
    const reader = new FileReader();
    reader.onload = () => {
      const data = String(reader.result).replace(/^[^,]*,?/, ""); // leaves the base64
      store.commit(/** @type {any} */ ({ kind: block.command, data }));
    };
    if (!fault.textContent) reader.readAsDataURL(file);
    input.value = ""; // so that the same file can be chosen again
  };
  const update = (/** @type {Upload} */ next) =>
    setProperties(caption, { textContent: (block = next).label });
  return { node: element("div", { class: "svm-upload" }, face, fault), update };
}
