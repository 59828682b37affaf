/** Plotly's marker symbols as small bitmaps, for the canvas renderer and the legend. */

import { element } from "../core/dom.js";

/** @import {Trace} from "./geometry.js" */
/** @import {Theme} from "./theme.js" */

/** Safari has `OffscreenCanvas` only from 16.4.
 * @param {number} width @param {number} height @param {CanvasRenderingContext2DSettings} [options] */
export function blankCanvas(width, height, options) {
  const canvas = Object.assign(element("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", options));
}

/** @param {Trace} line A dash is "solid", or lengths such as "4px,3px". */
export const dashes = (line) => (String(line.dash).match(/\d+/g) ?? []).map(Number);

/** @param {string} shape @param {number} r Half the marker's size. */
function outline(shape, r) {
  const [a, b, d] = [0.4 * r, 1.2 * r, r / Math.SQRT2];
  const circle = `M${r},0A${r},${r} 0 1,1 ${-r},0A${r},${r} 0 1,1 ${r},0Z`;
  const plus = `M${b},${a}H${a}V${b}H${-a}V${a}H${-b}V${-a}H${-a}V${-b}H${a}V${-a}H${b}Z`;
  /** @type {Record<string, string>} */ const paths = {
    circle,
    "circle-x": `M${d},${d}L${-d},${-d}M${d},${-d}L${-d},${d}${circle}`,
    square: `M${r},${r}H${-r}V${-r}H${r}Z`,
    diamond: `M${1.3 * r},0L0,${1.3 * r}L${-1.3 * r},0L0,${-1.3 * r}Z`,
    cross: plus,
    x: plus,
  };
  const path = new Path2D();
  path.addPath(new Path2D(paths[shape]), new DOMMatrix().rotate(shape === "x" ? 45 : 0));
  return path;
}

/** @param {Trace} marker @param {number} density Device pixels to a unit of the marker's size.
 * @param {Theme} theme @returns {(size: number) => HTMLCanvasElement} */
export function spritesOf({ symbol, color, opacity = 1, line = {} }, density, theme) {
  const { sprites } = theme;
  const key = JSON.stringify([symbol, color, opacity, line, density]);
  if (sprites.size > 200) sprites.clear();
  const bySize = sprites.get(key) ?? new Map();
  sprites.set(key, bySize);
  const draw = (/** @type {number} */ size) => {
    const [width, isOpen] = [line.width ?? 0, symbol.endsWith("-open")];
    const half = Math.ceil((0.65 * size + width) * density);
    const context = blankCanvas(2 * half, 2 * half);
    context.setTransform(density, 0, 0, density, half, half);
    const strokeStyle = theme.color((!isOpen && line.color) || color);
    Object.assign(context, { fillStyle: theme.color(color), strokeStyle, globalAlpha: opacity });
    context.lineWidth = width;
    context.setLineDash(dashes(line));
    const path = outline(symbol.replace("-open", ""), size / 2);
    if (!isOpen) context.fill(path);
    if (width) context.stroke(path);
    return context.canvas;
  };
  return (size) => bySize.get(size) ?? bySize.set(size, draw(size)).get(size);
}

/** A legend's sample of a marker, a line or an area. @param {Trace} trace @param {Theme} theme */
export function swatch({ marker, line, fillcolor }, theme) {
  if (!marker) {
    const stroke = line && `3px ${dashes(line).length ? "dotted" : "solid"} ${line.color}`;
    const style = line ? `border-top: ${stroke}` : `height: 1em; background: ${fillcolor}`;
    return element("i", { class: "svm-swatch", style });
  }
  const source = spritesOf(marker, 3, theme)(marker.size);
  const copy = element("canvas", {
    "aria-hidden": "true",
    style: `width: ${source.width / 48}rem`,
  });
  copy.width = copy.height = source.width;
  copy.getContext("2d")?.drawImage(source, 0, 0);
  return copy;
}
