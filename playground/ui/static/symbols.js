/** Plotly's marker symbols as small bitmaps, for the painter, the legend and the toolbar. */

import { paint } from "./theme.js";

/** @import {Trace} from "./types.js" */

/** @type {Map<string, ImageBitmap>} */
const sprites = new Map();

/** @param {string} shape @param {number} r Half the marker's size. */
function outline(shape, r) {
  const path = new Path2D();
  const plus = (/** @type {number} */ arm) =>
    new Path2D(
      `M${3 * arm},${arm}H${arm}V${3 * arm}H${-arm}V${arm}H${-3 * arm}V${-arm}H${-arm}V${-3 * arm}H${arm}V${-arm}H${3 * arm}Z`,
    );
  const square = (/** @type {number} */ half) =>
    new Path2D(`M${half},${half}H${-half}V${-half}H${half}Z`);
  const turned = new DOMMatrix().rotate(45);
  if (shape === "circle") path.arc(0, 0, r, 0, 2 * Math.PI);
  if (shape === "square") path.addPath(square(r));
  if (shape === "diamond") path.addPath(square((1.3 * r) / Math.SQRT2), turned);
  if (shape === "cross") path.addPath(plus(0.4 * r));
  if (shape === "x") path.addPath(plus(0.4 * r), turned);
  return path;
}

/** @param {Trace} marker @param {number} density Device pixels to a unit of the marker's size. */
export function sprite(marker, density) {
  const [fill, edge] = [paint(marker.color), paint(marker.line?.color ?? marker.color)];
  const key = JSON.stringify([marker, fill, edge, density]);
  const known = sprites.get(key);
  if (known) return known;
  if (sprites.size > 200) sprites.clear();

  const width = marker.line?.width ?? 0;
  const half = Math.ceil((0.65 * marker.size + width) * density);
  const canvas = new OffscreenCanvas(2 * half, 2 * half);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(density, 0, 0, density, half, half);
  const [shape, open] = marker.symbol.split("-");
  const path = outline(shape, marker.size / 2);
  Object.assign(context, { fillStyle: fill, strokeStyle: edge, globalAlpha: marker.opacity ?? 1 });
  context.lineWidth = width;
  if (!open) context.fill(path);
  if (width) context.stroke(path);
  const bitmap = canvas.transferToImageBitmap();
  sprites.set(key, bitmap);
  return bitmap;
}

/** @param {Trace} marker */
export function icon(marker) {
  const source = sprite(marker, 3);
  const copy = document.createElement("canvas");
  copy.width = copy.height = source.width;
  copy.getContext("2d")?.drawImage(source, 0, 0);
  copy.className = "svm-icon";
  copy.style.width = copy.style.height = `${source.width / 48}rem`;
  copy.setAttribute("aria-hidden", "true");
  return copy;
}
