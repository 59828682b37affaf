/** Small helpers for building elements. Text always goes in as text, never as HTML. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @param {Node | string} label @param {() => void} action @param {Record<string, string>} attributes */
export function button(label, action, attributes = {}) {
  const made = element("button", { type: "button", class: "svm-button", ...attributes }, label);
  made.onclick = action;
  return made;
}

/** Leaves equal text alone, which spares a layout and a screen reader's repeat.
 * @param {Element} target @param {string} text */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Writing even an equal value to an element makes the browser work.
 * @param {any} target @param {Record<string, unknown>} values */
export function setProperties(target, values) {
  for (const [name, value] of Object.entries(values))
    if (target[name] !== value) target[name] = value;
}

/** @type {WeakMap<Element, string>} */
const builtFrom = new WeakMap();

/** Rebuilds an element's children only when what they are built from has changed.
 * @param {Element} target @param {unknown} source @param {() => (Node | string)[]} build */
export function setChildren(target, source, build) {
  const signature = JSON.stringify(source);
  if (builtFrom.get(target) === signature) return;
  builtFrom.set(target, signature);
  target.replaceChildren(...build());
}

/** @param {number} value @param {number} digits */
export const short = (value, digits = 4) =>
  String(Number(value.toPrecision(digits))).replace("-", "−");

/** Adds and removes children without touching the others, which would lose the focus or a drag.
 * @param {HTMLElement} row @param {HTMLElement[]} nodes */
export function arrange(row, nodes) {
  for (const child of [...row.children]) if (!nodes.some((node) => node === child)) child.remove();
  nodes.forEach(
    (node, k) => row.children[k] !== node && row.insertBefore(node, row.children[k] ?? null),
  );
}
