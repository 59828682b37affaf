/** Converts between the scene's coordinates and the canvas's pixels. */

/** @import {Window} from "../types.js" */
/** @typedef {[number, number]} Point */

const DESIGN_SIDE = 600; // `PIXELS` in figures/axes.py

export class Viewport {
  /** @param {Window} window @param {number} side In CSS pixels. */
  constructor(window, side) {
    this.window = window;
    this.side = side;
    this.markScale = Math.max(0.85, side / DESIGN_SIDE);
  }

  /** @param {Point} point @returns {Point} */
  toPixel([x, y]) {
    const { window: w, side } = this;
    return [
      (side / 2) * (1 + (x - w.x) / w.half_width),
      (side / 2) * (1 - (y - w.y) / w.half_height),
    ];
  }

  /** @param {Point} pixel @returns {Point} */
  toScene([left, top]) {
    const { window: w, side } = this;
    return [
      w.x + ((2 * left) / side - 1) * w.half_width,
      w.y - ((2 * top) / side - 1) * w.half_height,
    ];
  }

  /** @param {Point} point */
  shows(point) {
    return this.toPixel(point).every((value) => value >= -0.01 && value <= this.side + 0.01);
  }

  /** The nearest pixel of the canvas. @param {Point} pixel @returns {Point} */
  within([left, top]) {
    return [Math.min(Math.max(left, 0), this.side), Math.min(Math.max(top, 0), this.side)];
  }

  /** The window, magnified, with what was at one pixel now at another.
   * @param {Point} from @param {Point} to @param {number} magnification @returns {Window} */
  moved(from, to, magnification) {
    const w = this.window;
    const furthest = Math.max(Math.abs(w.x) / w.half_width, Math.abs(w.y) / w.half_height, 1e-9);
    const most = Math.min(1e9 / furthest, w.half_width * 1e90); // what floats can resolve
    const factor = Math.min(Math.max(magnification, w.half_width / 1e99), Math.max(most, 1));
    const halves = { half_width: w.half_width / factor, half_height: w.half_height / factor };
    const [x, y] = this.toScene(from);
    const [dx, dy] = new Viewport({ x: 0, y: 0, ...halves }, this.side).toScene(to);
    return { x: x - dx, y: y - dy, ...halves };
  }

  /** The index of the nearest point within reach of a pixel, or −1.
   * @param {Point[]} points @param {Point} pixel @param {number} reach */
  nearest(points, [left, top], reach) {
    let found = -1;
    points.forEach((point, index) => {
      const [x, y] = this.toPixel(point);
      const distance = Math.hypot(x - left, y - top);
      if (distance <= reach) [found, reach] = [index, distance];
    });
    return found;
  }
}

/** @param {Point} point @param {Point} steps @returns {Point} */
export function rounded([x, y], [across, up]) {
  const round = (/** @type {number} */ value, /** @type {number} */ step) =>
    Number((Math.round(value / step) * step).toPrecision(15));
  return [round(x, across), round(y, up)];
}
