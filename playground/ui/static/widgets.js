/** Builds the controls that `ui/controls.py` describes. A slider previews while it is held. */

import { button, element, setProperties, setText } from "./dom.js";
import { store } from "./store.js";
import { parts, tabs } from "./tabs.js";

/** @import {Control} from "./types.js" */
/** @typedef {{node: HTMLElement, show: (value: any, control: Control) => void}} Widget */
/** @typedef {(value: unknown) => import("./types.js").Command} Change */

/** @type {Record<string, (control: Control, change: Change) => Widget>} */
const WIDGETS = {
  choice({ label, field, options }, change) {
    const buttons = options.map((/** @type {[string, string]} */ [value, title]) =>
      button(title, () => store.commit(change(value))),
    );
    const group = element(
      "span",
      { class: "svm-choice", role: "group", "aria-label": label },
      ...buttons,
    );
    return {
      node: element(
        "div",
        { class: `svm-control svm-${field}` },
        element("span", {}, label),
        group,
      ),
      show: (value) =>
        options.forEach((/** @type {[string]} */ [own], /** @type {number} */ k) => {
          setProperties(buttons[k], { ariaPressed: String(own === value) });
        }),
    };
  },

  tabs,
  parts,

  /** A point of the scene, by its number from 1. */
  point(_, change) {
    const [caption, box] = [element("span"), element("input", { type: "number", min: "1" })];
    const last = () => store.scene.problem.points.length - 1;
    const within = (/** @type {number} */ index) => Math.max(0, Math.min(index, last()));
    const show = reportChanges(box, (text) => change(within(Math.round(Number(text)) - 1)));
    return {
      node: element("label", { class: "svm-control" }, caption, box),
      show(index, { label }) {
        setText(caption, label);
        setProperties(box, { max: String(last() + 1) });
        show(within(index ?? 0) + 1);
      },
    };
  },

  select({ label, options }, change) {
    const choices = options.map((/** @type {[unknown, string]} */ [, title]) =>
      element("option", {}, title),
    );
    const select = element("select", {}, ...choices);
    select.onchange = () => store.commit(change(options[select.selectedIndex][0]));
    return {
      node: element("label", { class: "svm-control" }, label, select),
      show(value) {
        const index = options.findIndex((/** @type {[unknown]} */ [own]) => own === value);
        setProperties(select, { selectedIndex: index });
      },
    };
  },

  switch({ label }, change) {
    const box = element("input", { type: "checkbox" });
    box.onchange = () => store.commit(change(box.checked));
    return {
      node: element("label", { class: "svm-control" }, box, label),
      show: (value) => setProperties(box, { checked: value }),
    };
  },

  text({ label }, change) {
    const { box, show } = textBox(label, change, (text) => text);
    return { node: element("label", { class: "svm-control svm-wide" }, label, box), show };
  },

  slider({ label, field, range: [min, max], step, log, typed }, change) {
    const slider = element("input", { type: "range", min, max, step, "aria-label": label });
    const position = () => slider.valueAsNumber;
    slider.oninput = () =>
      store.preview(change(log ? Number((10 ** position()).toPrecision(2)) : position()));
    const isHeld = () => field in (store.gesture?.changes ?? {});
    // A slider that ends where it began fires no "change".
    slider.onchange =
      slider.onpointerup =
      slider.onpointercancel =
      slider.onblur =
        () => {
          if (store.gesture && isHeld()) store.commit(store.gesture);
        };
    const number = textBox(`${label}, typed`, change, parseNumber);
    const pieces = [element("span", {}, label), slider, ...(typed ? [number.box] : [])];
    return {
      node: element("div", { class: `svm-control svm-slider svm-${field}` }, ...pieces),
      show(value) {
        if (typeof value !== "number") return; // what was typed is about to be refused
        if (slider.ariaValueText === String(value)) return number.show(written(value));
        if (!isHeld()) slider.value = String(log ? Math.log10(value) : value);
        slider.ariaValueText = String(value);
        number.show(written(value));
      },
    };
  },
};

/** @param {number} value */
const written = (value) => (value >= 1e5 ? value.toExponential().replace("+", "") : value);

/** Python gets the text itself where it is no number, and says what it expects. @param {string} text */
function parseNumber(text) {
  // "0,5" is a half, but "1,000" could be one or a thousand.
  const plain = text
    .trim()
    .replace("−", "-")
    .replace(/^(0|\d+(?!,\d{3}$)),(?=\d+$)/, "$1.");
  return plain && Number.isFinite(Number(plain)) ? Number(plain) : text;
}

/** @param {string} label @param {Change} change @param {(text: string) => unknown} parse */
function textBox(label, change, parse) {
  const box = element("input", {
    type: "text",
    "aria-label": label,
    spellcheck: "false",
    autocapitalize: "off",
  });
  return { box, show: reportChanges(box, (text) => change(parse(text))) };
}

/** Returns a function that shows a value in the box, unless the user is typing there.
 * @param {HTMLInputElement} box @param {(text: string) => import("./types.js").Command} change */
function reportChanges(box, change) {
  let isEditing = false;
  box.oninput = () => (isEditing = true);
  box.onblur = () => (isEditing = false);
  box.onchange = () => {
    isEditing = false;
    store.commit(change(box.value));
  };
  return (/** @type {unknown} */ value) => {
    if (!isEditing && box.value !== String(value)) box.value = String(value);
  };
}

/** A control for a field of the settings or the view. Call `update` when the scene has changed.
 * @param {Control} control */
export function fieldControl(control) {
  const { kind, edit, field } = control;
  const { node, show } = WIDGETS[kind](control, (value) => ({
    kind: edit,
    changes: { [field]: value },
  }));
  const update = (latest = control) =>
    show((edit === "look" ? store.scene.view : store.scene.problem.settings)[field], latest);
  return { node, update };
}
