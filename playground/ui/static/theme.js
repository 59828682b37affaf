/** Fills in a figure's colours for the current theme, and sizes its marks for the screen. */

/** @type {Map<string, string>} */
const resolved = new Map();

/** Follows Streamlit's theme, and returns whether it has changed. @param {Element} inside */
export function syncTheme(inside) {
  const [r, g, b] = (getComputedStyle(inside).color.match(/\d+/g) ?? []).map(Number);
  const isDark = r + g + b > 384; // the text is light
  const root = document.documentElement;
  if (isDark === root.hasAttribute("data-svm-dark")) return false;
  root.toggleAttribute("data-svm-dark", isDark);
  resolved.clear();
  return true;
}

/** @param {string} color A colour, or one of the palette's "var(--svm-…)". */
export function paint(color) {
  if (!color.startsWith("var(--svm-")) return color;
  if (!resolved.get(color)) {
    const style = getComputedStyle(document.documentElement);
    resolved.set(color, style.getPropertyValue(color.slice(4, -1)).trim());
  }
  return resolved.get(color) ?? color;
}

/** How much larger than on the reference screen to draw marks and text. */
export const zoom = () =>
  Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;

/**
 * A copy of a figure, or a part of one, that Plotly can draw and may keep.
 * @template T @param {T} value @param {number} scale @param {string} key @returns {T}
 */
export function themed(value, scale, key = "") {
  /** @type {any} */ const any = value;
  if (typeof any === "string" && key.includes("color")) return /** @type {T} */ (paint(any));
  if (typeof any === "number" && ["size", "width"].includes(key))
    return /** @type {T} */ (any * scale);
  if (any === null || typeof any !== "object" || ["x", "y", "z"].includes(key)) return value;
  if (Array.isArray(any)) return /** @type {T} */ (any.map((item) => themed(item, scale, key)));
  const entries = Object.entries(any).map(([name, item]) => [name, themed(item, scale, name)]);
  return Object.fromEntries(entries);
}
