/** The tab's own copy of the scene, which outlives a reload and a restart of the server. */

/** @import {Command, Scene} from "./types.js" */
/** @typedef {{scene: Scene, bookmark: object | null, commands: Command[]}} Memory */

const KEY = `svm-playground ${location.pathname}`;

/** @param {Memory} memory */
export function remember(memory) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ ...memory, search: location.search }));
  } catch {
    // Storage is blocked or full. The page still works; only a reload starts afresh.
  }
}

/** `followLink` says that the address was opened anew, so that the scene or lesson it names counts.
 * @returns {(Memory & {followLink: boolean}) | null} */
export function recall() {
  try {
    const memory = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    const isNew = visit?.type === "navigate" || memory?.search !== location.search;
    return memory && { ...memory, followLink: isNew && location.search !== "" };
  } catch {
    return null;
  }
}
