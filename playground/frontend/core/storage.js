/** The tab's own copy of its session, which outlives a reload and a restart of the server. */

/** @import {QueuedCommand, SavedSession} from "../types.js" */
/**
 * @typedef {object} StoredSession
 * @property {SavedSession} saved What Python last confirmed.
 * @property {QueuedCommand[]} entries The commands that it had not yet acknowledged.
 * @property {boolean} opensAddress The address was opened anew, so its scene or lesson counts.
 */

export class TabStorage {
  #key = `svm-playground session ${location.pathname}`;

  /** @param {SavedSession} saved @param {QueuedCommand[]} waiting */
  write(saved, waiting) {
    const entries = waiting.filter(({ command }) => !("data" in command)); // a file would not fit
    try {
      sessionStorage.setItem(
        this.#key,
        JSON.stringify({ saved, entries, search: location.search }),
      );
    } catch {
      // Storage is blocked or full. The page still works; only a reload starts afresh.
    }
  }

  /** @returns {StoredSession | null} */
  read() {
    try {
      const stored = JSON.parse(sessionStorage.getItem(this.#key) ?? "null");
      const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
        performance.getEntriesByType("navigation")
      );
      const isNew = navigation?.type === "navigate" || stored?.search !== location.search;
      return stored && { ...stored, opensAddress: isNew && location.search !== "" };
    } catch {
      return null;
    }
  }
}
