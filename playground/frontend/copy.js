/** A line of text, and a button that copies it. */

import { element, setProperties } from "./dom.js";

/** @import {Widget} from "./blocks.js" */
/** @import {Copy} from "./types.js" */

/** @param {Copy} block @returns {Widget<Copy>} */
export function copy(block) {
  const box = element("input", { readonly: "" });
  const button = element("button", { type: "button", class: "svm-button svm-primary" });
  let copied = "";
  const update = (/** @type {Copy} */ next) => {
    const { name, text, label, done_label } = (block = next);
    setProperties(box, { value: text, ariaLabel: name });
    setProperties(button, { textContent: text === copied ? done_label : label });
  };
  box.onfocus = () => box.select();
  button.onclick = () => {
    box.select();
    // A page on plain http, as in a classroom, has no navigator.clipboard.
    if (document.execCommand("copy")) copied = block.text;
    update(block);
  };
  return { node: element("div", { class: "svm-field svm-copy" }, box, button), update };
}
