/** Buttons, choices, switches and uploads. */

import { prefer, setValue } from "../core/commands.js";
import {
  classes,
  dataUrl,
  element,
  setAttributes,
  setChildren,
  setProperties,
} from "../core/dom.js";
import { FigureView } from "../render/figure.js";
import { icon } from "./icons.js";

/** @import {Context, Widget} from "../core/context.js" */
/** @import {Button, Choice, Switch, Upload} from "../types.js" */

/** Gives a button its icon or its words. With both, the words follow the icon.
 * @param {HTMLElement} node @param {string} label @param {string} name @param {boolean} both */
export function setLabel(node, label, name, both = false) {
  const isIconOnly = name && !both;
  setChildren(node, [label, name], () => [...(name ? [icon(name)] : []), isIconOnly ? "" : label]);
  setAttributes(node, {
    "aria-label": isIconOnly ? label : null,
    title: isIconOnly ? label : null,
  });
}

/** @param {Context} context @param {Button} block @returns {Widget<Button>} */
export function button(context, block) {
  const { store } = context;
  const node = element("button", { type: "button" });
  const thumbnail = block.figure && new FigureView(context, { usesPlotly: false });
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
    const disabled = !store.canRun(command);
    setProperties(node, { className: classes("button", style), disabled });
    setProperties(node.style, { visibility: disabled && block.hides_if_disabled ? "hidden" : "" });
    if (!thumbnail || !figure) return setLabel(node, label, block.icon, block.shows_label);
    setChildren(node, label, () => [thumbnail.node, label]);
    thumbnail.show(figure);
  };
  return { node, update, remove: () => thumbnail?.remove() };
}

/** @param {Context} context @param {Choice} block @returns {Widget<Choice>} */
export function choice({ store }, block) {
  const { look } = block;
  const [caption, list] = [element("span"), element(look === "select" ? "select" : "div")];
  const node = element("div", { class: `svm-choice svm-${look}` }, caption, list);
  const pick = (/** @type {number} */ k) =>
    store.commit(setValue(block.binding, block.options[k].value));
  if (list instanceof HTMLSelectElement) list.onchange = () => pick(list.selectedIndex);
  else list.setAttribute("role", look === "tabs" ? "tablist" : "group");
  if (look === "tabs") list.onkeydown = moveAmongTabs;

  const option = (/** @type {Choice["options"][0]} */ { label, icon }, /** @type {number} */ k) => {
    if (look === "select") return element("option", {}, label);
    const made = element("button", { type: "button", ...(look === "tabs" && { role: "tab" }) });
    setLabel(made, label, icon);
    made.onclick = () => pick(k);
    return made;
  };
  let shown = -2;
  const update = (/** @type {Choice} */ next) => {
    const { label, binding, value, options, shows_label } = (block = next);
    const now = store.valueOf(binding, value);
    const chosen = options.findIndex((option) => option.value === now);
    setProperties(caption, { textContent: shows_label ? label : "" });
    setAttributes(list, { "aria-label": label });
    if (list instanceof HTMLSelectElement) {
      // With none of them chosen, the list shows its own name.
      const name = element("option", { hidden: "" }, label);
      const listed = () => [...options.map(option), ...(chosen < 0 ? [name] : [])];
      setChildren(list, [chosen < 0 && label, options], listed);
      return setProperties(list, { selectedIndex: chosen < 0 ? options.length : chosen });
    }
    setChildren(list, options, () => options.map(option));
    [...list.children].forEach((child, k) => {
      const isChosen = k === chosen;
      if (look === "segments") setAttributes(child, { "aria-pressed": isChosen });
      else setAttributes(child, { "aria-selected": isChosen, tabindex: isChosen ? 0 : -1 });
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

/** @param {Context} context @param {Switch} block @returns {Widget<Switch>} */
export function toggle({ store }, block) {
  const [box, caption] = [element("input", { type: "checkbox" }), element("span")];
  box.onchange = () => store.commit(setValue(block.binding, box.checked));
  const update = (/** @type {Switch} */ next) => {
    const { label, binding, value } = (block = next);
    setProperties(box, { checked: store.valueOf(binding, value) });
    setProperties(caption, { textContent: label });
  };
  return { node: element("label", { class: "svm-switch" }, box, caption), update };
}

/** @param {Context} context @param {Upload} block @returns {Widget<Upload>} */
export function upload({ store }, block) {
  const [input, caption] = [element("input", { type: "file" }), element("span")];
  const fault = element("span", { class: "svm-warning", role: "alert" });
  const label = element("label", { class: "svm-button" }, input, caption);
  input.onchange = async () => {
    const [files, { command: kind, max_bytes, several }] = [[...(input.files ?? [])], block];
    if (!files.length) return;
    const isTooLarge = files.reduce((sum, file) => sum + file.size, 0) > max_bytes;
    fault.textContent = isTooLarge ? store.frame.strings.too_large : "";
    const reading = Promise.all(isTooLarge ? [] : files.map(dataUrl));
    input.value = ""; // so that the same file can be chosen again
    if (isTooLarge) return;
    const [data, ...more] = (await reading).map((url) => url.replace(/^[^,]*,?/, "")); // base64
    const names = files.map(({ name }) => name);
    store.commit(/** @type {any} */ ({ kind, data, ...(several && { more, names }) }));
  };
  const update = (/** @type {Upload} */ next) => {
    block = next;
    setProperties(caption, { textContent: block.label });
    setProperties(input, { multiple: block.several });
  };
  return { node: element("div", { class: "svm-upload" }, label, fault), update };
}
