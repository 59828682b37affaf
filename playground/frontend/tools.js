/** What a click or a key does on the canvas. The pointer and the keyboard share these. */

import { look, store } from "./store.js";
import { rounded } from "./viewport.js";

/** @import {Command, Target} from "./types.js" */
/** @import {Point} from "./viewport.js" */

export const toolInHand = () =>
  store.valueOf({ command: "prefer", field: "tool" }, store.frame.hand.tool);

/** @param {number} index @returns {Target} */
export const targetAt = (index) => ({ index, point: store.scene.problem.points[index] });

/** To about a pixel, or to the grid. @param {Point} point */
export const tidy = (point) => rounded(point, store.frame.hand.rounding);

/** @param {Point} point */
export const probeAt = (point) => look({ probe: tidy(point), tab: "Solution", panel: "Probe" });

/** Uses the current tool at a place. @param {Point} point @param {number} index Of the point there, or −1. */
export function useTool(point, index) {
  const [tool, [x, y], { problem, view }] = [toolInHand(), tidy(point), store.scene];
  if (index < 0) index = problem.points.findIndex((other) => other[0] === x && other[1] === y);
  if (tool === "probe") {
    store.commit(probeAt(point));
  } else if (index >= 0) {
    const kind = ["flip", "erase", "guess"].includes(tool) ? tool : "select";
    store.commit(/** @type {Command} */ ({ kind, target: targetAt(index) }));
  } else if (tool === "positive" || tool === "negative") {
    store.commit({ kind: "add", point: [x, y], label: tool === "positive" ? 1 : -1 });
  } else if (tool === "erase" && view.probe) {
    store.commit(look({ probe: null }));
  } else if (view.selection !== null) {
    store.commit({ kind: "select", target: null });
  }
}
