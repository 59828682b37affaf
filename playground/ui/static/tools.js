/** What a click or a key does on the canvas. The pointer and the keyboard share these. */

import { store } from "./store.js";
import { rounded } from "./viewport.js";

/** @import {Point, Target} from "./types.js" */
/** @import {Viewport} from "./viewport.js" */
/** @typedef {"positive" | "negative" | "select" | "flip" | "erase" | "probe"} Tool */

/** In the order of their number keys. @type {Tool[]} */
export const TOOLS = ["positive", "negative", "select", "flip", "erase", "probe"];

export const hand = { tool: TOOLS[0] };

/** @param {Tool} tool */
export function choose(tool) {
  hand.tool = tool;
  store.notify();
}

/** @param {number} index @returns {Target} */
export const targetAt = (index) => ({ index, point: store.scene.problem.points[index] });

/** To about a pixel, or to the grid. @param {Point} point */
export const tidy = (point) => rounded(point, store.shown.frame.rounding);

/** @param {Record<string, unknown>} changes */
export const look = (changes) => ({ kind: "look", changes });

/** @param {Point} point */
export const probeAt = (point) => look({ probe: tidy(point), tab: "Solution", panel: "Probe" });

/** Uses the current tool at a place. @param {Point} point @param {number} index Of the point there, or −1. */
export function useTool(point, index) {
  const { tool } = hand;
  if (tool === "probe") {
    store.commit(probeAt(point));
  } else if (index >= 0) {
    const kind = tool === "flip" || tool === "erase" ? tool : "select";
    store.commit({ kind, target: targetAt(index) });
  } else if (tool === "positive" || tool === "negative") {
    store.commit({ kind: "add", point: tidy(point), label: tool === "positive" ? 1 : -1 });
  } else if (tool === "erase" && store.scene.view.probe) {
    store.commit(look({ probe: null }));
  } else if (store.scene.view.selection !== null) {
    store.commit({ kind: "select" });
  }
}

/** @param {Viewport} viewport @param {number} magnification */
export function zoomBy(viewport, magnification) {
  /** @type {Point} */ const middle = [viewport.side / 2, viewport.side / 2];
  store.commit(look({ window: viewport.moved(middle, middle, magnification) }));
}
