/** Builds the blocks that `views/blocks.py` describes, and keeps them up to date in place. */

import { button, choice, toggle, upload } from "./controls.js";
import { copy } from "./copy.js";
import { arrange, classes, element, setChildren, setHtml, setProperties } from "./dom.js";
import { field } from "./field.js";
import { dialog, menu } from "./overlays.js";
import { picture } from "./picture.js";
import { printer } from "./printer.js";
import { player, slider } from "./slider.js";
import { store } from "./store.js";
import { swatch } from "./symbols.js";
import { themeName } from "./theme.js";

/** @import * as Types from "./types.js" */
/** @template T @typedef {{node: HTMLElement, update: (block: T) => void, remove?: () => void}} Widget */

/** @type {{[B in Types.Block as B["kind"]]: (block: B) => Widget<B>}} */
const WIDGETS = {
  ...{
    button,
    choice,
    copy,
    field,
    menu,
    picture,
    player,
    printer,
    slider,
    switch: toggle,
    upload,
  },

  text() {
    const node = element("div");
    const update = (/** @type {Types.Text} */ { html, style }) => {
      setProperties(node, { className: classes("text", style) });
      setHtml(node, html);
    };
    return { node, update };
  },

  image() {
    const node = element("img");
    const update = (/** @type {Types.Image} */ { source, summary, style }) =>
      setProperties(node, { src: source, alt: summary, className: classes("image", style) });
    return { node, update };
  },

  legenditem() {
    const [mark, count, name] = [element("span"), element("b"), element("span")];
    const condition = element("span", { class: "svm-muted" });
    const node = element("span", { class: "svm-key" }, mark, count, name, condition);
    const update = (/** @type {Types.LegendItem} */ key) => {
      setChildren(mark, [key.swatch, themeName()], () => [swatch(key.swatch)]);
      setProperties(node.dataset, { category: key.category });
      setProperties(count, { textContent: key.count });
      setProperties(name, { textContent: key.name });
      setProperties(condition, { textContent: key.condition });
    };
    return { node, update };
  },

  progress() {
    const [label, bar] = [element("span"), element("progress")];
    const update = (/** @type {Types.Progress} */ block) =>
      setProperties(label, { textContent: block.label });
    return { node: element("label", { class: "svm-progress" }, label, bar), update };
  },

  table() {
    const [head, body] = [element("tr"), element("tbody")];
    const node = element("div", {}, element("table", {}, element("thead", {}, head), body));
    /** @type {Types.Table} */ let shown;
    const heading = (/** @type {string} */ html, /** @type {number} */ k) => {
      const inside = element(shown.sorters[k] ? "button" : "span");
      if (shown.sorters[k]) inside.onclick = () => store.commit(shown.sorters[k]);
      setHtml(inside, html);
      return element("th", { scope: "col" }, inside);
    };
    const update = (/** @type {Types.Table} */ table) => {
      if (table === shown) return;
      const { header, rows, marked, shades, style } = (shown = table);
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
  },

  group({ is_dialog }) {
    const inside = is_dialog ? dialog() : region(element("div"));
    const update = (/** @type {Types.Group} */ { blocks, label, style, is_outdated }) => {
      const names = {
        ariaLabel: label || null,
        role: label && !is_dialog ? "group" : null,
      };
      const className = classes("group", is_outdated ? `${style} behind` : style);
      setProperties(inside.node, { className, ...names });
      inside.update(blocks);
    };
    return { ...inside, update };
  },
};

/** What makes a block the same one as in the last frame, so that it keeps the focus or a drag.
 * @param {Types.Block} block */
function identity(block) {
  if (block.kind === "choice") return `${block.look} ${block.binding.field}`;
  if ("binding" in block) return `${block.binding.command} ${block.binding.field}`;
  if (block.kind === "group") return block.style;
  return block.kind === "picture" || block.kind === "menu" ? block.name : "";
}

/** @param {HTMLElement} node @returns {Required<Widget<Types.Block[]>>} */
export function region(node) {
  /** @type {Map<string, Widget<any>>} */ let widgets = new Map();
  /** @type {Types.Block[]} */ let shown = [];
  const update = (/** @type {Types.Block[]} */ blocks) => {
    // A control anticipates what the hand does to it, but a moving point changes none.
    if (blocks === shown && store.gesture?.command?.kind === "move") return;
    shown = blocks;
    const earlier = widgets;
    widgets = new Map();
    for (const block of blocks) {
      let key = `${block.kind} ${identity(block)}`;
      while (widgets.has(key)) key += "'";
      widgets.set(key, earlier.get(key) ?? WIDGETS[block.kind](/** @type {any} */ (block)));
    }
    earlier.forEach((widget, key) => widgets.has(key) || widget.remove?.());
    const ordered = [...widgets.values()];
    const nodes = ordered.map((widget) => widget.node);
    arrange(node, nodes);
    ordered.forEach((widget, k) => widget.update(blocks[k]));
  };
  return { node, update, remove: () => update([]) };
}
