/** An element that shows a list of blocks, and keeps each block's widget from frame to frame. */

import { arrange } from "../core/dom.js";

/** @import {Context, Widget} from "../core/context.js" */
/** @import {Block} from "../types.js" */

/** What makes a block the same one as in the last frame, so that it keeps the focus or a drag.
 * @param {Block} block */
function identity(block) {
  if (block.kind === "choice") return `${block.look} ${block.binding.field}`;
  if ("binding" in block) return `${block.binding.command} ${block.binding.field}`;
  if (block.kind === "group") return block.style;
  return block.kind === "picture" || block.kind === "menu" ? block.name : "";
}

/** @param {Context} context @param {HTMLElement} node @returns {Required<Widget<Block[]>>} */
export function region(context, node) {
  /** @type {Map<string, Widget<any>>} */ let widgets = new Map();
  /** @type {Block[]} */ let shown = [];
  const update = (/** @type {Block[]} */ blocks) => {
    // A control shows its unconfirmed value, so it needs an update even if its block is the same.
    // Dragging a point changes no control.
    if (blocks === shown && context.store.gesture?.command?.kind === "move") return;
    shown = blocks;
    const earlier = widgets;
    widgets = new Map();
    for (const block of blocks) {
      let key = `${block.kind} ${identity(block)}`;
      while (widgets.has(key)) key += "'";
      const build = context.widgets[block.kind];
      widgets.set(key, earlier.get(key) ?? build(context, /** @type {never} */ (block)));
    }
    earlier.forEach((widget, key) => widgets.has(key) || widget.remove?.());
    const ordered = [...widgets.values()];
    const nodes = ordered.map((widget) => widget.node);
    arrange(node, nodes);
    ordered.forEach((widget, k) => widget.update(blocks[k]));
  };
  return { node, update, remove: () => update([]) };
}
