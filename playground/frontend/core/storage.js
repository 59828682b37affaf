/** The browser's copies of a session. The tab's outlives a reload and a restart of the server.
 * Its `lasting` part, such as a lesson's draft, also outlives the tab and is shared by all tabs. */

/** @import {QueuedCommand, SavedSession} from "../types.js" */
/** @typedef {SavedSession["lasting"]} Lasting */
/**
 * @typedef {object} StoredSession
 * @property {SavedSession} saved What Python last confirmed.
 * @property {QueuedCommand[]} entries The commands that it had not yet acknowledged.
 * @property {boolean} opensAddress The address was opened anew, so its scene or lesson counts.
 */

/** Storage may be blocked, full or damaged. The page works all the same.
 * @template T @param {() => T} access */
function ifPossible(access) {
  try {
    return access();
  } catch {
    return null;
  }
}

export class TabStorage {
  #key = `svm-playground 3 ${location.pathname}`; // with the version of what is stored
  /** This tab's lasting part, as JSON. */ #lasting = "";
  /** What came from other tabs. Writing it back could overwrite their next change. */
  #received = new Set();

  /** @param {SavedSession} saved @param {QueuedCommand[]} waiting */
  write(saved, waiting) {
    const entries = waiting.filter(({ command }) => !("data" in command)); // a file would not fit
    const text = JSON.stringify({ saved, entries, search: location.search });
    ifPossible(() => sessionStorage.setItem(this.#key, text));
    const was = this.#lasting;
    this.#lasting = JSON.stringify(saved.lasting);
    if (this.#lasting === was || this.#received.delete(this.#lasting)) return;
    ifPossible(() => localStorage.setItem(this.#key, this.#lasting));
  }

  /** @returns {StoredSession | null} */
  read() {
    const stored = ifPossible(() => JSON.parse(sessionStorage.getItem(this.#key) ?? "null"));
    const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    const isNew = navigation?.type === "navigate" || stored?.search !== location.search;
    return stored && { ...stored, opensAddress: isNew && location.search !== "" };
  }

  /** The browser's lasting part, if it differs from this session's.
   * @param {SavedSession} saved @returns {Lasting | null} */
  readLasting(saved) {
    this.#lasting = JSON.stringify(saved.lasting);
    const text = ifPossible(() => localStorage.getItem(this.#key));
    return text === this.#lasting ? null : this.#receive(text);
  }

  /** Calls the listener whenever another tab changes the lasting part.
   * @param {(lasting: Lasting) => void} listener */
  onLasting(listener) {
    addEventListener("storage", ({ key, newValue, storageArea }) => {
      const lasting = key === this.#key && storageArea === localStorage && this.#receive(newValue);
      if (lasting) listener(lasting);
    });
  }

  /** @param {string | null} text @returns {Lasting | null} */
  #receive(text) {
    if (text !== this.#lasting) this.#received.add(text);
    return ifPossible(() => JSON.parse(text ?? "null"));
  }
}
