/** Leaves out some of an axis's ticks where a figure is too small for all their labels. */

/** @import {Figure, Geometry, Trace} from "./geometry.js" */

const LETTER_WIDTH = 0.55; // of the font's size

/** @param {Figure} figure @param {Geometry} geometry @returns {Figure} */
export function withRoomForTicks(figure, geometry) {
  const { xaxis, yaxis, font } = figure.layout;
  const size = font.size * geometry.textScale;
  const width = (/** @type {string} */ text) => size * LETTER_WIDTH * (text.length + 0.5);
  const axes = {
    xaxis: thinned(xaxis, geometry.x, width),
    yaxis: thinned(yaxis, geometry.y, () => size),
  };
  return { ...figure, layout: { ...figure.layout, ...axes } };
}

/** Keeps every tick, or every second, or every third, whichever first leaves the labels apart.
 * @param {Trace} axis @param {(value: number) => number} toPixel
 * @param {(text: string) => number} extent Of a label, along the axis. */
function thinned(axis, toPixel, extent) {
  /** @type {[number[], string[]]} */
  const [values, texts] = [axis.tickvals ?? [], axis.ticktext];
  const areApart = (/** @type {number} */ a, /** @type {number} */ b) =>
    2 * Math.abs(toPixel(values[a]) - toPixel(values[b])) >= extent(texts[a]) + extent(texts[b]);
  const fits = (/** @type {number} */ step) =>
    values.every((_, k) => k < step || k % step > 0 || areApart(k - step, k));
  let step = 1;
  while (!fits(step)) step += 1;
  const isKept = (/** @type {unknown} */ _, /** @type {number} */ k) => k % step === 0;
  if (step === 1) return axis;
  return { ...axis, tickvals: values.filter(isKept), ticktext: texts.filter(isKept) };
}
