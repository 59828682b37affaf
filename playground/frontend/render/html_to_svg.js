/** Converts laid-out HTML into plain SVG, since slide programs draw no foreignObject. Figures and
 * words stay shapes and text. Formulas become an image, so that they need no font. */

import { dataUrl, element } from "../core/dom.js";
import { zoomOf } from "./theme.js";

/** @import {Context} from "../core/context.js" */

const SVG = "http://www.w3.org/2000/svg";
const FORMULA_SHARPNESS = 3;
const ASCENT = 0.81; // of Arial's line

/** @param {Context} context @param {HTMLElement} layout @returns {Promise<string>} */
export async function asSvg({ root: playground, carrier }, layout) {
  const zoom = zoomOf(playground);
  const { left, top, width, height } = layout.getBoundingClientRect();
  const size = { width: Math.round(width / zoom), height: Math.round(height / zoom) };
  const shapes = shape("g", { transform: `scale(${1 / zoom}) translate(${-left} ${-top})` });
  shapes.append(...shapesOf(layout));
  if (layout.querySelector("math"))
    shapes.append(await formulas(layout, await carrier.fileUrl("maths.ttf")));
  const viewBox = `0 0 ${size.width} ${size.height}`;
  const root = shape("svg", { ...size, viewBox, "font-family": "Arial, sans-serif" }, shapes);
  // XML has no way to write most control characters, which a name from a table may hold.
  return new XMLSerializer().serializeToString(root).replace(/[\0-\x08\v\f\x0e-\x1f]/g, "");
}

/** @param {string} svg @param {number} scale @returns {Promise<string>} A data: address. */
export async function asPng(svg, scale) {
  const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const [width, height] = [image.width * scale, image.height * scale];
  const canvas = Object.assign(element("canvas"), { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  return canvas.toDataURL();
}

/** @param {string} tag @param {Record<string, unknown>} attributes @param {...(Node | string)} inside */
function shape(tag, attributes, ...inside) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...inside);
  return made;
}

/** @param {Node} node @returns {Element[]} */
function shapesOf(node) {
  if (node instanceof Text) return lines(node);
  if (!(node instanceof HTMLElement) || getComputedStyle(node).display === "none") return [];
  const box = node.getBoundingClientRect();
  if (node instanceof HTMLCanvasElement) return [image(node.toDataURL(), box)];
  if (node instanceof HTMLImageElement) return [image(node.src, box)];
  if (node.matches(".js-plotly-plot")) {
    const layers = [...node.querySelectorAll(".main-svg > *")].map((part) => part.cloneNode(true));
    const place = { transform: `translate(${box.x} ${box.y})` };
    return [shape("g", { ...place, "image-rendering": "optimizeSpeed" }, ...layers)]; // sharp cells
  }
  return [...decoration(node, box), ...[...node.childNodes].flatMap(shapesOf)];
}

/** Its background, borders and bullet. @param {HTMLElement} node @param {DOMRect} box */
function decoration(node, { x, y, width, height, right, bottom }) {
  const style = getComputedStyle(node);
  const shapes = [
    shape("rect", { x, y, width, height, ...svgColor("fill", style.backgroundColor) }),
  ];
  const sides = {
    ...{ top: `M${x} ${y}H${right}`, bottom: `M${x} ${bottom}H${right}` },
    ...{ left: `M${x} ${y}V${bottom}`, right: `M${right} ${y}V${bottom}` },
  };
  for (const [side, d] of Object.entries(sides)) {
    const border = (/** @type {string} */ name) => style.getPropertyValue(`border-${side}-${name}`);
    const weight = Number.parseFloat(border("width"));
    if (!weight) continue;
    const dashes = border("style") === "solid" ? "none" : weight;
    const stroke = { "stroke-width": weight, "stroke-dasharray": dashes };
    shapes.push(shape("path", { d, ...stroke, ...svgColor("stroke", border("color")) }));
  }
  if (node instanceof HTMLLIElement && node.parentElement) {
    const { children, tagName } = node.parentElement;
    const mark = tagName === "OL" ? `${[...children].indexOf(node) + 1}.` : "•";
    const size = Number.parseFloat(style.fontSize);
    shapes.push(shape("text", { x: x - 1.3 * size, y: y + size, ...font(node) }, mark));
  }
  return shapes.filter((made) => made.getAttribute("fill-opacity") !== "0");
}

/** One element for each line into which the browser has broken the text. @param {Text} node */
function lines(node) {
  /** @type {{box: DOMRect, words: string}[]} */ const found = [];
  const range = document.createRange();
  for (const { 0: letter, index } of node.data.matchAll(/\s*\S/gu)) {
    range.setStart(node, index + letter.length - letter.trimStart().length);
    range.setEnd(node, index + letter.length);
    const [box, last] = [range.getBoundingClientRect(), found.at(-1)];
    if (last && box.y < last.box.y + last.box.height / 2) last.words += letter;
    else found.push({ box, words: letter.trimStart() });
  }
  const style = font(/** @type {Element} */ (node.parentElement));
  return found.map(({ box, words }) =>
    shape("text", { x: box.x, y: box.y + ASCENT * box.height, ...style }, words),
  );
}

/** @param {Element} node */
function font(node) {
  const { fontSize, fontWeight, fontStyle, color } = getComputedStyle(node);
  const weight = Number(fontWeight) > 500 ? "bold" : "normal";
  const face = { "font-size": fontSize, "font-weight": weight, "font-style": fontStyle };
  return { ...face, ...svgColor("fill", color) };
}

/** Any CSS colour, as SVG 1.1 writes it. @param {"fill" | "stroke"} use @param {string} color */
function svgColor(use, color) {
  const [r, g, b, opacity = 1] = (color.match(/[\d.]+(e-\d+)?/g) ?? []).map(Number);
  const channels = [r, g, b].map((part) => Math.round(part * (color.startsWith("rgb") ? 1 : 255)));
  return { [use]: `rgb(${channels})`, [`${use}-opacity`]: opacity };
}

/** @param {string} address @param {DOMRect} box */
function image(address, { x, y, width, height }) {
  const made = shape("image", { x, y, width, height });
  made.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", address);
  return made;
}

/** All of a layout's formulas, each in its place on one transparent image.
 * @param {HTMLElement} layout @param {string} fontUrl */
async function formulas(layout, fontUrl) {
  const box = layout.getBoundingClientRect();
  const copies = [...layout.querySelectorAll("math")].map((math) => {
    const copy = /** @type {MathMLElement} */ (math.cloneNode(true));
    const [{ x, y }, { fontSize, color, padding }] = [
      math.getBoundingClientRect(),
      getComputedStyle(math),
    ];
    const place = { position: "absolute", left: `${x - box.x}px`, top: `${y - box.y}px` };
    Object.assign(copy.style, { ...place, fontFamily: "maths", fontSize, color, padding });
    const parts = math.querySelectorAll("*");
    copy.querySelectorAll("*").forEach((part, k) => {
      part.setAttribute("style", `padding: ${getComputedStyle(parts[k]).padding}`);
    });
    return copy;
  });
  const source = await dataUrl(await (await fetch(fontUrl)).blob());
  const face = shape("style", {}, `@font-face {font-family: maths; src: url(${source})}`);
  const size = { width: box.width, height: box.height };
  const layer = shape(
    "svg",
    size,
    face,
    shape("foreignObject", size, element("div", {}, ...copies)),
  );
  return image(await asPng(new XMLSerializer().serializeToString(layer), FORMULA_SHARPNESS), box);
}
