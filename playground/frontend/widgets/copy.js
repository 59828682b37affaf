/** A text, and a button that copies it. Several lines are shown as code. */

import { element, setAttributes, setProperties } from "../core/dom.js";

/** @import {Context, Widget} from "../core/context.js" */
/** @import {Copy} from "../types.js" */

/** @param {Context} _ @param {Copy} block @returns {Widget<Copy>} */
export function copy(_, block) {
  const isCode = block.text.includes("\n");
  const line = element("input", { readonly: "" });
  const code = element("pre", { role: "group", tabindex: "0" });
  const button = element("button", { type: "button", class: "svm-button svm-primary" });
  let copied = "";
  const update = (/** @type {Copy} */ next) => {
    const { name, text, label, done_label } = (block = next);
    setProperties(isCode ? code : line, { [isCode ? "textContent" : "value"]: text });
    setAttributes(isCode ? code : line, { "aria-label": name });
    setProperties(button, { textContent: text === copied ? done_label : label });
  };
  line.onfocus = () => line.select();
  button.onclick = () => {
    if (isCode) getSelection()?.selectAllChildren(code);
    else line.select();
    // A page on plain http, as in a classroom, has no navigator.clipboard.
    if (document.execCommand("copy")) copied = block.text;
    update(block);
  };
  const style = isCode ? "svm-code" : "svm-field svm-copy";
  return { node: element("div", { class: style }, isCode ? code : line, button), update };
}
