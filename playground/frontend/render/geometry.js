/** Where a figure's axes lie in a box of pixels. The canvas renderer and Plotly both use this. */

/** @import {Theme} from "./theme.js" */
/** @typedef {Record<string, any>} Trace A Plotly trace. */
/** @typedef {Record<string, any>} Figure Its `data` and its `layout`. */

// As a square figure shrinks, its marks stop shrinking with it for a while, to stay legible.
const LEGIBLE_SCALE = 0.8;
const MAX_MAGNIFICATION = 1.41; // figures/labels.py leaves room for marks this much larger
const SMALLEST_TEXT_SCALE = 0.7;

export class Geometry {
  /** @param {Figure} figure @param {number} width @param {number} height @param {number} zoom */
  constructor({ layout }, width, height, zoom) {
    const { margin, xaxis, yaxis, meta } = layout;
    this.width = width;
    this.height = height;
    const [[x0, x1], [y0, y1]] = [xaxis.range, yaxis.range];
    const room = [width - zoom * (margin.l + margin.r), height - zoom * (margin.t + margin.b)];
    const aspect = Math.abs((x1 - x0) / (y1 - y0)) / (yaxis.scaleratio ?? 1);
    this.across = yaxis.scaleanchor ? Math.min(room[0], room[1] * aspect) : room[0];
    this.down = yaxis.scaleanchor ? this.across / aspect : room[1];
    this.left = zoom * margin.l + (room[0] - this.across) / 2;
    this.top = zoom * margin.t + (room[1] - this.down) / 2;
    const natural = meta?.pixels && this.across / meta.pixels;
    const legible = Math.min(LEGIBLE_SCALE, MAX_MAGNIFICATION * natural);
    /** The size of marks, relative to that in the figure. */
    this.scale = natural ? Math.max(natural, legible) : zoom;
    this.textScale = Math.max(this.scale, SMALLEST_TEXT_SCALE);
    const [xRate, yRate] = [this.across / (x1 - x0), this.down / (y1 - y0)];
    this.x = (/** @type {number} */ x) => this.left + (x - x0) * xRate;
    this.y = (/** @type {number} */ y) => this.top + (y1 - y) * yRate;
  }

  /** The figure as Plotly is to draw it. @param {Figure} figure @param {Theme} theme @returns {Figure} */
  forPlotly(figure, theme) {
    const { data, layout } = theme.resolved(figure, this);
    const { left: l, top: t, width, height } = this;
    const margin = { l, t, r: width - l - this.across, b: height - t - this.down };
    delete layout.yaxis.scaleanchor; // the margins already keep the axes equal
    return { data, layout: { ...layout, width, height, margin: { ...margin, autoexpand: false } } };
  }
}
