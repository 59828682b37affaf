/** Rows of widgets: those above the canvas, and those that a view asks for. */

import { arrange, element, setText } from "./dom.js";
import { store } from "./store.js";
import { fieldControl } from "./widgets.js";

/** @import {Control} from "./types.js" */

/** Gives each control's node, up to date. A widget is built once, so that it keeps the focus. */
function widgetKeeper() {
  /** @type {Map<string, ReturnType<typeof fieldControl>>} */ const built = new Map();
  return (/** @type {Control} */ control) => {
    const key = `${control.kind} ${control.field}`;
    const widget = built.get(key) ?? fieldControl(control);
    built.set(key, widget);
    widget.update(control);
    return widget.node;
  };
}

/** @param {HTMLElement} parent @param {AbortSignal} signal */
export function mountControls(parent, signal) {
  const rows = [element("div", { class: "svm-row" }), element("div", { class: "svm-row" })];
  const formula = element("div", { class: "svm-formula" });
  const nodeOf = widgetKeeper();
  parent.append(element("div", { class: "svm-controls" }, ...rows));

  store.subscribe(() => {
    store.page.controls.forEach((controls, k) => {
      const nodes = controls.map(nodeOf);
      arrange(rows[k], k === 1 ? [...nodes, formula] : nodes);
    });
    document.documentElement.classList.toggle("svm-one-row", store.page.controls[0].length === 0);
    // A lesson may hide the margin's control, but not which margin is in use.
    const { frame } = store.shown;
    const hasMargin = store.page.controls.flat().some(({ field }) => field === "margin");
    setText(formula, hasMargin ? frame.formula : `${frame.formula}; ${frame.margin}`);
  }, signal);
}

/** @param {HTMLElement} parent @param {AbortSignal} signal @returns {(controls: Control[]) => void} */
export function mountFields(parent, signal) {
  const [row, nodeOf] = [element("div", { class: "svm-row" }), widgetKeeper()];
  /** @type {Control[]} */ let controls = [];
  const show = () => store.page && arrange(row, controls.map(nodeOf));
  parent.append(row);
  store.subscribe(show, signal);
  return (next) => {
    controls = next;
    show();
  };
}
