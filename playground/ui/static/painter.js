/** Paints the canvas's figure on a 2-D canvas, ten times sooner than Plotly can. It covers Plotly's
 * drawing while the hand moves, and takes every style from the same traces so that they match. */

import { sprite } from "./symbols.js";
import { paint } from "./theme.js";

/** @import {Point, Scene, Trace} from "./types.js" */
/** @import {Viewport} from "./viewport.js" */

const STALE_OPACITY = 0.25;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Viewport} viewport
 * @param {{frame: import("./types.js").Frame, points: Point[]}} shown
 * @param {Scene} scene The points are painted where they are now, not where the frame has them.
 * @param {boolean} isStale
 */
export function paintFrame(canvas, viewport, shown, scene, isStale) {
  const pixels = Math.round(viewport.side * devicePixelRatio);
  if (canvas.width !== pixels) canvas.width = canvas.height = pixels;
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { alpha: false })
  );
  const { data, layout } = shown.frame.figure;
  const pen = new Pen(context, viewport, layout.font.family);
  context.globalAlpha = 1;
  context.fillStyle = paint(layout.paper_bgcolor);
  context.fillRect(0, 0, pixels, pixels);

  const { points } = scene.problem;
  const classes = data.filter((trace) => trace.meta?.role === "class");
  for (const trace of data) {
    const { role, indices } = trace.meta ?? {};
    context.globalAlpha = isStale && (role === "solution" || role === "halo") ? STALE_OPACITY : 1;
    if (trace === classes[0]) paintPoints(pen, classes, scene);
    if (role === "class") continue;
    const follows = indices && points.length === shown.points.length;
    const places = trace.x.map((/** @type {number} */ x, /** @type {number} */ k) => {
      if (!follows) return [x, trace.y[k]];
      const [now, then] = [points[indices[k]], shown.points[indices[k]]];
      return [x + (now[0] - then[0]), trace.y[k] + (now[1] - then[1])];
    });
    pen.draw(trace, places);
  }
}

/** A picture of every point but the selected one, which is the only one that a drag moves. */
const still = { canvas: document.createElement("canvas"), inputs: /** @type {unknown[]} */ ([]) };

/** @param {Pen} pen @param {Trace[]} classes @param {Scene} scene */
function paintPoints(pen, classes, { problem: { points, labels }, view: { selection, window } }) {
  /** @param {Pen} tool @param {boolean} isSelected */
  const drawClasses = (tool, isSelected) => {
    for (const trace of classes) {
      const wanted = (/** @type {number} */ k) =>
        labels[k] === trace.meta.label && (k === selection) === isSelected;
      tool.draw(
        trace,
        points.filter((_, k) => wanted(k)),
      );
    }
  };
  const { width } = pen.context.canvas;
  const style = JSON.stringify([window, width, classes[0].marker, paint(classes[0].marker.color)]);
  const inputs = [
    points.length,
    style,
    labels,
    ...points.map((point, k) => k !== selection && point),
  ];
  if (inputs.some((input, k) => input !== still.inputs[k])) {
    still.inputs = inputs;
    still.canvas.width = still.canvas.height = width; // which also clears it
    const context = /** @type {CanvasRenderingContext2D} */ (still.canvas.getContext("2d"));
    drawClasses(new Pen(context, pen.viewport, pen.font), false);
  }
  pen.context.drawImage(still.canvas, 0, 0);
  drawClasses(pen, true);
}

class Pen {
  /** @param {CanvasRenderingContext2D} context @param {Viewport} viewport @param {string} font */
  constructor(context, viewport, font) {
    this.context = context;
    this.viewport = viewport;
    this.font = font;
    this.ratio = context.canvas.width / viewport.side;
    this.density = this.ratio * viewport.markScale;
  }

  /** @param {Trace} trace @param {Point[]} places */
  draw(trace, places) {
    const { window: w, side } = this.viewport;
    const [across, up] = [w.half_width, w.half_height].map(
      (half) => (side * this.ratio) / 2 / half,
    );
    const [left, top] = [w.x - w.half_width, w.y + w.half_height];
    const pixels = places.map((p) =>
      p[0] === null ? null : [(p[0] - left) * across, (top - p[1]) * up],
    );
    if (trace.mode === "markers") this.#markers(trace.marker, pixels);
    else if (trace.mode === "text") this.#text(trace, pixels);
    else this.#path(trace, pixels);
  }

  /** @param {Trace} marker @param {(number[] | null)[]} pixels */
  #markers(marker, pixels) {
    const image = sprite(marker, this.density);
    const half = image.width / 2;
    for (const at of pixels) {
      if (at) this.context.drawImage(image, Math.round(at[0] - half), Math.round(at[1] - half));
    }
  }

  /** @param {Trace} trace @param {(number[] | null)[]} pixels */
  #text({ text, textfont, textposition }, pixels) {
    const { context } = this;
    const size = textfont.size * this.density;
    context.font = `${size}px ${this.font}`;
    context.fillStyle = paint(textfont.color);
    context.textAlign = /** @type {CanvasTextAlign} */ (
      { "middle left": "right", "middle right": "left" }[String(textposition)] ?? "center"
    );
    pixels.forEach((at, k) => at && context.fillText(unescaped(text[k]), at[0], at[1] + size / 4));
  }

  /** @param {Trace} trace @param {(number[] | null)[]} pixels */
  #path({ line, fillcolor }, pixels) {
    const { context } = this;
    context.beginPath();
    let isDown = false;
    for (const at of pixels) {
      if (at && isDown) context.lineTo(at[0], at[1]);
      else if (at) context.moveTo(at[0], at[1]);
      isDown = at !== null;
    }
    if (fillcolor) {
      context.fillStyle = paint(fillcolor);
      context.fill("evenodd");
    }
    if (line) {
      const dashes = (line.dash.match(/\d+/g) ?? []).map(Number);
      context.setLineDash(dashes.map((/** @type {number} */ length) => length * this.ratio));
      Object.assign(context, { strokeStyle: paint(line.color), miterLimit: 2 });
      context.lineWidth = line.width * this.density;
      context.stroke();
    }
  }
}

/** Undoes `plain` in figures/marks.py. @param {string} text */
function unescaped(text) {
  /** @type {Record<string, string>} */
  const entities = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&#36;": "$", "&#37;": "%" };
  return text.replace(/&[#\w]+;/g, (entity) => entities[entity] ?? entity);
}
