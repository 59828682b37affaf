/** Small helpers for building elements. */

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

/** Writing even an equal value makes the browser work, and a screen reader repeat itself.
 * @param {any} target @param {Record<string, unknown>} values */
export function setProperties(target, values) {
  for (const name in values) if (target[name] !== values[name]) target[name] = values[name];
}

/** Likewise for attributes, which null removes. Firefox 115 has no `role` or `aria…` properties.
 * @param {Element} target @param {Record<string, unknown>} values */
export function setAttributes(target, values) {
  for (const name in values) {
    const text = values[name] == null ? null : String(values[name]);
    if (text === target.getAttribute(name)) continue;
    if (text === null) target.removeAttribute(name);
    else target.setAttribute(name, text);
  }
}

/** What each element's children were last built from. @type {WeakMap<Element, string>} */
const builtFrom = new WeakMap();
const parsed = element("template"); // scratch space, since making one is slower than parsing

/** Only for HTML from `markup.py`, which has made it safe. @param {Element} target @param {string} html */
export function setHtml(target, html) {
  if (builtFrom.get(target) === html) return;
  builtFrom.set(target, html);
  parsed.innerHTML = html;
  morph(target, parsed.content);
}

/** Makes a node's children equal to a model's, in place.
 * In a drag only a formula's digits change, and keeping its elements saves most of its layout.
 * @param {Node} node @param {Node} model */
function morph(node, model) {
  const [have, want] = [[...node.childNodes], [...model.childNodes]];
  want.forEach((wanted, k) => {
    const child = have[k];
    if (!child) node.appendChild(wanted);
    else if (child.isEqualNode(wanted)) return;
    else if (child instanceof Text && wanted instanceof Text) child.data = wanted.data;
    else if (child.cloneNode().isEqualNode(wanted.cloneNode())) morph(child, wanted);
    else child.replaceWith(wanted);
  });
  for (const spare of have.slice(want.length)) spare.remove();
}

/** Rebuilds an element's children only when what they are built from has changed.
 * @param {Element} target @param {unknown} source @param {() => (Node | string)[]} build */
export function setChildren(target, source, build) {
  const signature = JSON.stringify(source);
  if (builtFrom.get(target) !== signature) target.replaceChildren(...build());
  builtFrom.set(target, signature);
}

/** Adds and removes children without touching the others, which would lose the focus or a drag.
 * @param {Element} parent @param {Element[]} nodes */
export function arrange(parent, nodes) {
  for (const child of [...parent.children]) if (!nodes.includes(child)) child.remove();
  nodes.forEach((node, k) => {
    if (parent.children[k] !== node) parent.insertBefore(node, parent.children[k] ?? null);
  });
}

/** Class names for a kind of block and its styles. @param {string} kind @param {string} style */
export const classes = (kind, style) => `svm-${kind}${style.replace(/(^| )(?=\S)/g, " svm-")}`;

/** @param {Element} target @param {MouseEvent} event @returns {[number, number]} */
export function pixelIn(target, event) {
  const box = target.getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
}

/** Whether the wheel should zoom. Inside another page it scrolls that, until the user clicks in.
 * @param {import("./context.js").Context} context @param {WheelEvent} event */
export const wheelZooms = ({ root, ownsWindow }, event) =>
  event.ctrlKey || (ownsWindow && window === top) || root.matches(":focus-within");

/** @param {Blob} file @returns {Promise<string>} */
export const dataUrl = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

/** @param {string} name @param {Blob | string} content A file, or its data: address. */
export function saveFile(name, content) {
  const href = typeof content === "string" ? content : URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
