/** The blocks that only show something: text, images, legend items, progress bars and tables. */

import {
  classes,
  element,
  setAttributes,
  setChildren,
  setHtml,
  setProperties,
} from "../core/dom.js";
import { swatch } from "../render/markers.js";

/** @import {Context, Widget} from "../core/context.js" */
/** @import * as Types from "../types.js" */

/** @returns {Widget<Types.Text>} */
export function text() {
  const node = element("div");
  const update = (/** @type {Types.Text} */ { html, style }) => {
    setProperties(node, { className: classes("text", style) });
    setHtml(node, html);
  };
  return { node, update };
}

/** @returns {Widget<Types.Image>} */
export function image() {
  const node = element("img");
  const update = (/** @type {Types.Image} */ { source, summary, style }) =>
    setProperties(node, { src: source, alt: summary, className: classes("image", style) });
  return { node, update };
}

/** @param {Context} context @returns {Widget<Types.LegendItem>} */
export function legendItem({ theme }) {
  const [mark, count, name] = [element("span"), element("b"), element("span")];
  const condition = element("span", { class: "svm-muted" });
  const node = element("span", { class: "svm-key" }, mark, count, name, condition);
  const update = (/** @type {Types.LegendItem} */ item) => {
    setChildren(mark, [item.swatch, theme.name], () => [swatch(item.swatch, theme)]);
    setProperties(node.dataset, { category: item.category });
    setProperties(count, { textContent: item.count });
    setProperties(name, { textContent: item.name });
    setProperties(condition, { textContent: item.condition });
  };
  return { node, update };
}

/** @returns {Widget<Types.Progress>} */
export function progress() {
  const [caption, bar] = [element("span"), element("progress")];
  const update = (/** @type {Types.Progress} */ { label, share }) => {
    setProperties(caption, { textContent: label });
    setAttributes(bar, { value: share });
  };
  return { node: element("label", { class: "svm-progress" }, caption, bar), update };
}

/** @param {Context} context @returns {Widget<Types.Table>} */
export function table({ store }) {
  const [head, body] = [element("tr"), element("tbody")];
  const node = element("div", {}, element("table", {}, element("thead", {}, head), body));
  /** @type {Types.Table} */ let shown;
  const heading = (/** @type {string} */ html, /** @type {number} */ k) => {
    const inside = element(shown.sorters[k] ? "button" : "span");
    if (shown.sorters[k]) inside.onclick = () => store.commit(shown.sorters[k]);
    setHtml(inside, html);
    return element("th", { scope: "col" }, inside);
  };
  const update = (/** @type {Types.Table} */ block) => {
    if (block === shown) return;
    const { header, rows, marked, shades, style } = (shown = block);
    setProperties(node, { className: classes("table", style), tabIndex: 0 });
    setChildren(head, header, () => header.map(heading));
    setChildren(body, [rows.length, header.length], () =>
      rows.map((cells) => element("tr", {}, ...cells.map(() => element("td")))),
    );
    rows.forEach((cells, i) => {
      const row = body.rows[i];
      setProperties(row, { className: i === marked ? "svm-marked" : "" });
      cells.forEach((html, j) => setHtml(row.cells[j], html));
      shades?.[i].forEach((shade, j) => {
        const color = `var(--svm-gram-${shade < 0 ? "low" : "high"}) ${45 * Math.abs(shade)}%`;
        row.cells[j].style.background = `color-mix(in srgb, ${color}, transparent)`;
      });
    });
  };
  return { node, update };
}
