/** Choosing a view, and a part of it. Streamlit's widgets would do so outside the numbered edits. */

import { button, element, setProperties } from "./dom.js";
import { store } from "./store.js";

/** @import {Command, Control} from "./types.js" */

/** @param {Control} control @param {(name: string) => Command} change */
export function tabs({ label, options }, change) {
  /** @type {string[]} */ const names = options;
  const buttons = names.map((name) =>
    button(name, () => store.commit(change(name)), { role: "tab", class: "svm-tab" }),
  );
  const node = element(
    "div",
    { class: "svm-tabs", role: "tablist", "aria-label": label },
    ...buttons,
  );
  node.onkeydown = (event) => {
    const at = buttons.findIndex((tab) => tab === event.target);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const tab = buttons[(to + names.length) % names.length];
    tab.focus();
    tab.click();
  };
  const show = (/** @type {string} */ open) => {
    names.forEach((name, k) =>
      setProperties(buttons[k], {
        ariaSelected: String(name === open),
        tabIndex: name === open ? 0 : -1,
      }),
    );
    const panel = document.querySelector(".st-key-tab-panel"); // a container cannot be given a role
    if (panel) setProperties(panel, { role: "tabpanel", ariaLabel: open });
  };
  return { node, show };
}

/** The first part stands in for a name that this view does not have.
 * @param {Control} control @param {(name: string) => Command} change */
export function parts({ label, options }, change) {
  /** @type {string[]} */ const names = options;
  const node = element("div", { class: "svm-choice", role: "radiogroup", "aria-label": label });
  const radios = names.map((name) => {
    const radio = element("input", { type: "radio", name: label });
    radio.onchange = () => store.commit(change(name));
    node.append(element("label", { class: "svm-button svm-part" }, radio, name));
    return radio;
  });
  const show = (/** @type {string} */ open) =>
    setProperties(radios[Math.max(names.indexOf(open), 0)], { checked: true });
  return { node, show };
}
