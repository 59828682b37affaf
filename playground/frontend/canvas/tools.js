/** What a click or a key does on the canvas. The pointer and the keyboard share these. */

import { setView } from "../core/commands.js";
import { rounded } from "./viewport.js";

/** @import {Store} from "../core/store.js" */
/** @import {Command, Target} from "../types.js" */
/** @import {Point} from "./viewport.js" */

/** The tool in use, or the one that a command on its way will choose. @param {Store} store */
export function currentTool(store) {
  let { tool } = store.frame.pointer;
  for (const command of store.commands) {
    if (command.kind === "clear") tool = "positive";
    else if (command.kind === "prefer") tool = command.changes.tool ?? tool;
  }
  return tool;
}

/** @param {Store} store */
export const addsPoints = (store) => ["positive", "negative"].includes(currentTool(store));

/** @param {Store} store @param {number} index @returns {Target} */
export const targetAt = (store, index) => ({ index, point: store.scene.problem.points[index] });

/** Rounded to about a pixel, or to the grid. @param {Store} store @param {Point} point */
export function snapped({ scene, frame }, point) {
  const [now, was] = [scene.view.window, frame.saved.scene.view.window];
  // Python's steps are for the axes that it last saw, which Clear or Undo may since have changed.
  const scale = (/** @type {number} */ ratio) => 10 ** Math.floor(Math.log10(ratio));
  const [across, up] = frame.pointer.rounding;
  return rounded(point, [
    across * scale(now.half_width / was.half_width),
    up * scale(now.half_height / was.half_height),
  ]);
}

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
