/** Sliders, and buttons that play through values. Both preview, and end in one undo step. */

import { setFace } from "./controls.js";
import { element, setProperties } from "./dom.js";
import { setting, store } from "./store.js";

/** @import {Widget} from "./blocks.js" */
/** @import {Command, Player, Slider} from "./types.js" */

/** @param {Slider} block @returns {Widget<Slider>} */
export function slider(block) {
  const [caption, input] = [element("span"), element("input", { type: "range" })];
  const ends = block.ends.map(() => element("span", { class: "svm-muted svm-end" }));
  /** @type {((command: Command) => void) | null} */ let preview = null;
  let isKeyDown = false;

  input.oninput = () => {
    const position = input.valueAsNumber;
    preview ??= store.begin(() => (preview = null));
    preview(setting(block.binding, block.log ? Number((10 ** position).toPrecision(2)) : position));
  };
  input.onkeydown = () => (isKeyDown = true);
  // A held key fires "change" at each step, and a slider that ends where it began fires none.
  input.onchange = () => isKeyDown || (preview && store.release());
  for (const type of ["pointerup", "pointercancel", "keyup", "blur"]) {
    input.addEventListener(type, () => {
      isKeyDown = false;
      if (preview) store.release();
    });
  }

  const update = (/** @type {Slider} */ next) => {
    const { label, binding, low, high, step, log } = (block = next);
    const value = store.valueOf(binding, block.value);
    setProperties(caption, { textContent: label });
    ends.forEach((end, k) => setProperties(end, { textContent: block.ends[k] }));
    setProperties(input, { min: `${low}`, max: `${high}`, step: `${step}`, ariaLabel: label });
    if (input.ariaValueText === String(value)) return;
    if (!preview) input.valueAsNumber = log ? Math.log10(value) : value;
    input.ariaValueText = String(value);
  };
  const node = element("div", { class: "svm-slider" }, caption, ends[0], input, ends[1]);
  return { node, update, remove: () => preview && store.release() };
}

/** @param {Player} block @returns {Widget<Player>} */
export function player(block) {
  const node = element("button", { type: "button", class: "svm-button svm-player" });
  let timer = 0;
  const stopped = () => {
    clearInterval(timer);
    timer = 0;
    store.notify();
  };
  node.onclick = () => {
    if (timer) return store.release();
    const [preview, values] = [store.begin(stopped), [...block.values]];
    const step = () => {
      if (store.answered < store.revision || store.isBehind) return; // never ahead of Python
      if (values.length) preview(setting(block.binding, values.shift()));
      else store.release();
    };
    timer = setInterval(step, block.milliseconds);
    step();
    store.notify();
  };
  const update = (/** @type {Player} */ next) => {
    const { label, pause_label, values } = (block = next);
    setFace(node, timer ? pause_label : label, timer ? "pause" : "play");
    setProperties(node, { disabled: !timer && values.length === 0 });
  };
  return { node, update, remove: () => timer && store.release() };
}
