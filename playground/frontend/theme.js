/** Fills in a figure's colours for the current theme, and sizes its marks for the screen. */

/** @type {Map<string, string>} */
const resolved = new Map();
const root = document.documentElement;
let isDarkAround = matchMedia("(prefers-color-scheme: dark)").matches;

/** The automatic theme is Streamlit's, which shows in the colour of its text. @param {Element} inside */
export function followTheme(inside) {
  const [r, g, b] = (getComputedStyle(inside).color.match(/\d+/g) ?? []).map(Number);
  isDarkAround = r + g + b > 384;
}

export const themeName = () => (root.hasAttribute("data-svm-dark") ? "dark" : "light");

/** @param {string} wanted */
export function applyTheme(wanted) {
  const isDark = wanted === "auto" ? isDarkAround : wanted === "dark";
  if (isDark === (themeName() === "dark")) return;
  root.toggleAttribute("data-svm-dark", isDark);
  resolved.clear();
}

/** @param {string} color A colour, or one of the palette's "var(--svm-…)". */
export function paint(color) {
  if (!color.startsWith("var(--svm-")) return color;
  if (!resolved.get(color)) {
    resolved.set(color, getComputedStyle(root).getPropertyValue(color.slice(4, -1)).trim());
  }
  return resolved.get(color) ?? color;
}

/** How much larger than on the reference screen to draw marks and text. */
export const zoom = () => Number.parseFloat(getComputedStyle(root).fontSize) / 16;

/**
 * A copy of a figure, or a part of one, that Plotly can draw and may keep.
 * @template T @param {T} value @param {number} scale @param {string} key @returns {T}
 */
export function themed(value, scale, key = "") {
  /** @type {any} */ const any = value;
  if (typeof any === "string" && key.includes("color")) return /** @type {T} */ (paint(any));
  if (typeof any === "number" && ["size", "width", "yshift"].includes(key)) {
    return /** @type {T} */ (any * scale);
  }
  if (any === null || typeof any !== "object" || ["x", "y", "z", "meta"].includes(key))
    return value;
  if (Array.isArray(any)) return /** @type {T} */ (any.map((item) => themed(item, scale, key)));
  const entries = Object.entries(any).map(([name, item]) => [name, themed(item, scale, name)]);
  return Object.fromEntries(entries);
}
