/** What a click or a key does on the canvas. The pointer and the keyboard share these. */

import { setView } from "../core/commands.js";
import { rounded } from "./viewport.js";

/** @import {Store} from "../core/store.js" */
/** @import {Command, Target} from "../types.js" */
/** @import {Point} from "./viewport.js" */

/** @param {Store} store */
export const currentTool = (store) =>
  store.valueOf({ command: "prefer", field: "tool" }, store.frame.hand.tool);

/** @param {Store} store @param {number} index @returns {Target} */
export const targetAt = (store, index) => ({ index, point: store.scene.problem.points[index] });

/** Rounded to about a pixel, or to the grid. @param {Store} store @param {Point} point */
export const snapped = (store, point) => rounded(point, store.frame.hand.rounding);

/** @param {Store} store @param {Point} point */
export const probeAt = (store, point) =>
  setView({ probe: snapped(store, point), tab: "Solution", panel: "Probe" });

/** Uses the current tool at a place.
 * @param {Store} store @param {Point} point @param {number} index Of the point there, or −1. */
export function useTool(store, point, index) {
  const [tool, [x, y], { problem, view }] = [
    currentTool(store),
    snapped(store, point),
    store.scene,
  ];
  if (index < 0) index = problem.points.findIndex((other) => other[0] === x && other[1] === y);
  if (tool === "probe") {
    store.commit(probeAt(store, point));
  } else if (index >= 0) {
    const kind = ["flip", "erase", "guess"].includes(tool) ? tool : "select";
    store.commit(/** @type {Command} */ ({ kind, target: targetAt(store, index) }));
  } else if (tool === "positive" || tool === "negative") {
    store.commit({ kind: "add", point: [x, y], label: tool === "positive" ? 1 : -1 });
  } else if (tool === "erase" && view.probe) {
    store.commit(setView({ probe: null }));
  } else if (view.selection !== null) {
    store.commit({ kind: "select", target: null });
  }
}
