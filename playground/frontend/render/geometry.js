/** Where a figure's axes lie in a box of pixels. The canvas renderer and Plotly both use this. */

/** @import {Theme} from "./theme.js" */
/** @typedef {Record<string, any>} Trace A Plotly trace. */
/** @typedef {Record<string, any>} Figure Its `data` and its `layout`. */

const SMALLEST_SCALE = 0.8;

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
    /** The size of marks and text, relative to that in the figure. */
    this.scale = meta?.pixels ? Math.max(SMALLEST_SCALE, this.across / meta.pixels) : zoom;
    const [xRate, yRate] = [this.across / (x1 - x0), this.down / (y1 - y0)];
    this.x = (/** @type {number} */ x) => this.left + (x - x0) * xRate;
    this.y = (/** @type {number} */ y) => this.top + (y1 - y) * yRate;
  }

  /** The figure as Plotly is to draw it. @param {Figure} figure @param {Theme} theme @returns {Figure} */
  forPlotly(figure, theme) {
    const { data, layout } = theme.resolved(figure, this.scale);
    const { left: l, top: t, width, height } = this;
    const margin = { l, t, r: width - l - this.across, b: height - t - this.down };
    delete layout.yaxis.scaleanchor; // the margins already keep the axes equal
    return { data, layout: { ...layout, width, height, margin: { ...margin, autoexpand: false } } };
  }
}
