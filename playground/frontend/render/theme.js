/** The colours of the light or the dark theme, and the size of marks and text on this screen. */

import { blankCanvas } from "./markers.js";

/** How much larger than designed to draw marks and text: they follow the element's font size.
 * @param {Element} node */
export const zoomOf = (node) => Number.parseFloat(getComputedStyle(node).fontSize) / 16;

export class Theme {
  /** @type {"light" | "dark"} */ name = "light";
  /** Bitmaps of markers in these colours, by style and then by size.
   * @type {Map<string, Map<number, HTMLCanvasElement>>} */
  sprites = new Map();
  /** @type {Map<string, string>} */ #colors = new Map();
  #isDarkAround = false;
  #root;

  /** The automatic theme is that of the page around, which shows in the colour of its text.
   * @param {HTMLElement} root @param {() => void} onChange @param {AbortSignal} signal */
  constructor(root, onChange, signal) {
    this.#root = root;
    const pixel = blankCanvas(1, 1, { willReadFrequently: true });
    const readSurroundings = () => {
      // A page may give its colour in any of CSS's colour spaces, and painting it gives RGB.
      pixel.fillStyle = getComputedStyle(root).color;
      pixel.clearRect(0, 0, 1, 1);
      pixel.fillRect(0, 0, 1, 1);
      const [r, g, b] = pixel.getImageData(0, 0, 1, 1).data;
      this.#isDarkAround = r + g + b > 384;
      onChange();
    };
    // The style sheet gives the root's colour a transition, only so that a change fires this.
    root.ontransitionend = ({ target }) => target === root && readSurroundings();
    const observer = new ResizeObserver(readSurroundings); // which fires once it is on the page
    observer.observe(root);
    signal.addEventListener("abort", () => observer.disconnect());
    queueMicrotask(readSurroundings);
  }

  /** @param {"auto" | "light" | "dark"} wanted */
  apply(wanted) {
    const name = wanted === "auto" ? (this.#isDarkAround ? "dark" : "light") : wanted;
    if (name === this.name) return;
    this.name = name;
    this.#root.toggleAttribute("data-svm-dark", name === "dark");
    this.#colors.clear();
    this.sprites.clear();
  }

  /** @param {string} color A colour, or one of the palette's "var(--svm-…)". */
  color(color) {
    if (!color.startsWith("var(--svm-")) return color;
    if (!this.#colors.get(color)) {
      const value = getComputedStyle(this.#root).getPropertyValue(color.slice(4, -1));
      this.#colors.set(color, value.trim());
    }
    return this.#colors.get(color) ?? color;
  }

  /** A copy of a figure, or of a part of one, with real colours and scaled sizes, for Plotly.
   * @param {any} value @param {{scale: number, textScale: number}} scales @param {string} key
   * @returns {any} */
  resolved(value, scales, key = "") {
    if (typeof value === "string" && key.includes("color")) return this.color(value);
    if (typeof value === "number" && ["size", "width", "xshift", "yshift"].includes(key))
      return value * scales.scale;
    if (value === null || typeof value !== "object") return value;
    if (["x", "y", "z", "meta", "hovertext"].includes(key)) return value;
    if (Array.isArray(value)) return value.map((item) => this.resolved(item, scales, key));
    if (key === "textfont") scales = { ...scales, scale: scales.textScale };
    return Object.fromEntries(
      Object.entries(value).map(([name, item]) => [name, this.resolved(item, scales, name)]),
    );
  }
}
