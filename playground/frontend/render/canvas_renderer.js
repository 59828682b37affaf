/** Paints a figure on a 2-D canvas, many times faster than Plotly draws it. It is shown during a
 * gesture, and takes every style from the same traces, so that the two pictures match. */

import { blankCanvas, dashes, spritesOf } from "./markers.js";

/** @import {Figure, Geometry, Trace} from "./geometry.js" */
/** @import {Theme} from "./theme.js" */

const MANY_MARKERS = 150;

export class CanvasRenderer {
  /** Pictures of large traces that outlast a frame.
   * @type {WeakMap<Trace, {key: string, canvas?: HTMLCanvasElement}>} */
  #layers = new WeakMap();
  #canvas;
  #theme;

  /** @param {HTMLCanvasElement} canvas @param {Theme} theme */
  constructor(canvas, theme) {
    this.#canvas = canvas;
    this.#theme = theme;
  }

  /** @param {Figure} figure @param {Geometry} geometry */
  paint({ data, layout }, geometry) {
    const [canvas, theme] = [this.#canvas, this.#theme];
    const [width, height] = [geometry.width, geometry.height].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = /** @type {CanvasRenderingContext2D} */ (
      canvas.getContext("2d", { alpha: false })
    );
    const pen = new Pen(context, geometry, layout.font, theme);
    context.fillStyle = theme.color(layout.paper_bgcolor);
    context.fillRect(0, 0, width, height);
    pen.axes(layout);
    context.save();
    if (geometry.left || geometry.top) {
      context.beginPath();
      const { left, top, across, down } = geometry;
      context.rect(left * pen.ratio, top * pen.ratio, across * pen.ratio, down * pen.ratio);
      context.clip();
    }
    const key = String([width, height, layout.xaxis.range, layout.yaxis.range, theme.name]);
    for (const trace of data) {
      context.globalAlpha = trace.opacity ?? 1;
      if (trace.type === "heatmap") pen.heatmap(trace);
      else if (trace.mode === "markers") this.#markers(pen, trace, key);
      else if (trace.mode === "text") pen.texts(trace);
      else if (trace.x.length && (trace.line || trace.fillcolor)) pen.path(trace);
    }
    context.restore();
  }

  /** A large trace that is painted a second time is likely to stay, so a picture of it is kept.
   * @param {Pen} pen @param {Trace} trace @param {string} key */
  #markers(pen, trace, key) {
    const layer = this.#layers.get(trace);
    if (layer?.key !== key) {
      if (trace.x.length > MANY_MARKERS) this.#layers.set(trace, { key });
      return pen.markers(trace);
    }
    if (!layer.canvas) {
      const context = blankCanvas(this.#canvas.width, this.#canvas.height);
      layer.canvas = context.canvas;
      new Pen(context, pen.geometry, pen.font, this.#theme).markers(trace);
    }
    pen.context.drawImage(layer.canvas, 0, 0);
  }
}

/** Draws each kind of trace, in device pixels. */
class Pen {
  /** @param {CanvasRenderingContext2D} context @param {Geometry} geometry
   * @param {Trace} font @param {Theme} theme */
  constructor(context, geometry, font, theme) {
    this.theme = theme;
    this.context = context;
    this.geometry = geometry;
    this.font = font;
    this.ratio = context.canvas.width / geometry.width;
    this.density = this.ratio * geometry.scale;
    this.x = (/** @type {number} */ x) => this.ratio * geometry.x(x);
    this.y = (/** @type {number} */ y) => this.ratio * geometry.y(y);
  }

  /** @param {Figure} layout */
  axes({ xaxis, yaxis, annotations = [] }) {
    const [[x0, x1], [y0, y1], { size, color }] = [xaxis.range, yaxis.range, this.font];
    const rule = (/** @type {Trace} */ axis, /** @type {number[]} */ ...ends) => {
      const line = { color: axis.gridcolor, width: 1 / this.geometry.scale };
      if (axis.showgrid) this.path({ x: ends.slice(0, 2), y: ends.slice(2), line });
    };
    xaxis.tickvals?.forEach((/** @type {number} */ x, /** @type {number} */ k) => {
      rule(xaxis, x, x, y0, y1);
      const below = this.y(y0) + 0.75 * size * this.density;
      this.#text(xaxis.ticktext[k], this.x(x), below, size, color, "center");
    });
    yaxis.tickvals?.forEach((/** @type {number} */ y, /** @type {number} */ k) => {
      rule(yaxis, x0, x1, y, y);
      this.#text(yaxis.ticktext[k], this.x(x0) - this.ratio, this.y(y) + 1, size, color, "right");
    });
    for (const { text, x, y, xanchor, xshift, yshift } of annotations) {
      const top = this.y(y0 + y * (y1 - y0)) - yshift * this.density + 1;
      this.#text(
        text,
        this.x(x0 + x * (x1 - x0)) + xshift * this.density,
        top,
        size,
        color,
        xanchor,
      );
    }
  }

  /** @param {Trace} trace */
  markers({ x, y, marker }) {
    const sprite = spritesOf(marker, this.density, this.theme);
    for (let k = 0; k < x.length; k++) {
      if (x[k] === null || y[k] === null) continue;
      const image = sprite(marker.size[k] ?? marker.size);
      const [left, top] = [this.x(x[k]) - image.width / 2, this.y(y[k]) - image.width / 2];
      this.context.drawImage(image, Math.round(left), Math.round(top));
    }
  }

  /** @param {Trace} trace */
  texts({ x, y, text, textfont: { size, color }, textposition }) {
    const align = { "middle left": "right", "middle right": "left" }[String(textposition)];
    text.forEach((/** @type {string} */ words, /** @type {number} */ k) => {
      if (x[k] !== null) this.#text(words, this.x(x[k]), this.y(y[k]), size, color, align);
    });
  }

  /** @param {Trace} trace */
  path({ x, y, line, fillcolor }) {
    const { context } = this;
    context.beginPath();
    for (let k = 0, isDown = false; k < x.length; k++) {
      const isPoint = x[k] !== null && y[k] !== null;
      if (isPoint && isDown) context.lineTo(this.x(x[k]), this.y(y[k]));
      else if (isPoint) context.moveTo(this.x(x[k]), this.y(y[k]));
      isDown = isPoint;
    }
    if (fillcolor) {
      context.fillStyle = this.theme.color(fillcolor);
      context.fill("evenodd");
    }
    if (line) {
      context.setLineDash(dashes(line).map((length) => length * this.ratio));
      Object.assign(context, { strokeStyle: this.theme.color(line.color), miterLimit: 2 });
      context.lineWidth = line.width * this.density;
      context.stroke();
    }
  }

  /** Cell (i, j) is centred on x = j, y = i. @param {Trace} trace */
  heatmap({ z, zmin, zmax, colorscale }) {
    const scale = blankCanvas(256, 1, { willReadFrequently: true });
    const gradient = (scale.fillStyle = scale.createLinearGradient(0, 0, 256, 0));
    for (const [place, color] of colorscale) gradient.addColorStop(place, this.theme.color(color));
    scale.fillRect(0, 0, 256, 1);
    const colors = new Uint32Array(scale.getImageData(0, 0, 256, 1).data.buffer);
    const image = new ImageData(z[0].length, z.length);
    const shade = (/** @type {number | null} */ value) =>
      value === null ? 0 : colors[Math.round((255 * (value - zmin)) / (zmax - zmin))];
    new Uint32Array(image.data.buffer).set(z.flat().map(shade));
    const cells = blankCanvas(image.width, image.height);
    cells.putImageData(image, 0, 0);
    const { context } = this;
    context.save();
    context.imageSmoothingEnabled = false;
    const [across, down] = [this.x(1) - this.x(0), this.y(1) - this.y(0)];
    context.transform(across, 0, 0, down, this.x(-0.5), this.y(-0.5));
    context.drawImage(cells.canvas, 0, 0);
    context.restore();
  }

  /** @param {string} text @param {number} x @param {number} y @param {number} size @param {string} color */
  #text(text, x, y, size, color, textAlign = "center") {
    const pixels = size * this.ratio * this.geometry.textScale;
    const font = `${pixels}px ${this.font.family}`;
    Object.assign(this.context, { font, fillStyle: this.theme.color(color), textAlign });
    this.context.fillText(unescaped(text), x, y + pixels / 4);
  }
}

/** Undoes `plain` in figures/marks.py. @param {string} text */
function unescaped(text) {
  /** @type {Record<string, string>} */
  const entities = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&#36;": "$", "&#37;": "%" };
  return text.replace(/&[#\w]+;/g, (entity) => entities[entity] ?? entity);
}
