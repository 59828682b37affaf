/** The tab's own copy of its session, which outlives a reload and a restart of the server. */

/** @import {QueuedCommand, SavedSession} from "./types.js" */

const KEY = `svm-playground session ${location.pathname}`;

/** @param {SavedSession} saved @param {QueuedCommand[]} waiting */
export function remember(saved, waiting) {
  const entries = waiting.filter(({ command }) => !("data" in command)); // a file would not fit
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ saved, entries, search: location.search }));
  } catch {
    // Storage is blocked or full. The page still works; only a reload starts afresh.
  }
}

/** `follows` says that the address was opened anew, so that the scene or lesson it names counts.
 * @returns {{saved: SavedSession, entries: QueuedCommand[], follows: boolean} | null} */
export function recall() {
  try {
    const memory = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    const isNew = visit?.type === "navigate" || memory?.search !== location.search;
    return memory && { ...memory, follows: isNew && location.search !== "" };
  } catch {
    return null;
  }
}
