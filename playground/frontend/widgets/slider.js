/** Sliders, and buttons that play through values. Both preview, and end in one undo step. */

import { setValue } from "../core/commands.js";
import { element, setAttributes, setProperties } from "../core/dom.js";
import { setLabel } from "./controls.js";

/** @import {Context, Widget} from "../core/context.js" */
/** @import {Command, Player, Slider} from "../types.js" */

const SLIDE_PIXELS = 6; // sideways, after which a finger is sliding and not scrolling

/** @param {Context} context @param {Slider} block @returns {Widget<Slider>} */
export function slider({ store }, block) {
  const [caption, input] = [element("span"), element("input", { type: "range" })];
  const ends = block.ends.map(() => element("span", { class: "svm-muted svm-end" }));
  /** @type {((command: Command) => void) | null} */ let preview = null;
  /** A finger that may yet turn out to be scrolling, and where it would put the thumb.
   * @type {{x: number, position?: number} | null} */
  let touch = null;
  let isKeyDown = false;

  const showValue = () => {
    const value = store.valueOf(block.binding, block.value);
    input.valueAsNumber = block.log ? Math.log10(value) : value;
  };
  const slideTo = (/** @type {number} */ position) => {
    const value = block.log ? Number((10 ** position).toPrecision(2)) : position;
    preview ??= store.begin(() => (preview = null));
    preview(setValue(block.binding, value));
  };
  const acceptTouch = () => {
    if (touch?.position !== undefined) slideTo((input.valueAsNumber = touch.position));
    touch = null;
  };
  const finish = () => {
    isKeyDown = false;
    if (preview) store.release();
  };

  input.oninput = () => {
    if (!touch) return slideTo(input.valueAsNumber);
    touch.position = input.valueAsNumber;
    showValue();
  };
  input.onpointerdown = ({ pointerType, clientX }) => {
    touch = pointerType === "touch" ? { x: clientX } : null;
  };
  input.onpointermove = ({ clientX }) => {
    if (touch && Math.abs(clientX - touch.x) > SLIDE_PIXELS) acceptTouch();
  };
  input.onpointerup = () => {
    acceptTouch();
    finish();
  };
  // The browser has taken the touch for scrolling.
  input.onpointercancel = () => {
    if (preview) store.release(false);
    touch = { x: NaN };
    showValue();
  };
  input.addEventListener("touchend", () => (touch = null));
  input.onkeydown = () => {
    [isKeyDown, touch] = [true, null];
  };
  // A held key fires "change" at each step, and a slider that ends where it began fires none.
  input.onchange = () => isKeyDown || finish();
  input.onkeyup = input.onblur = finish;

  const update = (/** @type {Slider} */ next) => {
    const { label, binding, low, high, step } = (block = next);
    const value = String(store.valueOf(binding, block.value));
    setProperties(caption, { textContent: label });
    ends.forEach((end, k) => setProperties(end, { textContent: block.ends[k] }));
    setAttributes(input, { min: low, max: high, step, "aria-label": label });
    if (input.getAttribute("aria-valuetext") === value) return;
    if (!preview) showValue();
    input.setAttribute("aria-valuetext", value);
  };
  const node = element("div", { class: "svm-slider" }, caption, ends[0], input, ends[1]);
  return { node, update, remove: finish };
}

/** @param {Context} context @param {Player} block @returns {Widget<Player>} */
export function player({ store }, block) {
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
      if (!store.isAnswered || store.isBehind) return; // never ahead of Python
      if (values.length) preview(setValue(block.binding, values.shift()));
      else store.release();
    };
    timer = setInterval(step, block.milliseconds);
    step();
    store.notify();
  };
  const update = (/** @type {Player} */ next) => {
    const { label, pause_label, values } = (block = next);
    setLabel(node, timer ? pause_label : label, timer ? "pause" : "play");
    setProperties(node, { disabled: !timer && values.length === 0 });
  };
  return { node, update, remove: () => timer && store.release() };
}
