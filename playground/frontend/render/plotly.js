/** Loads Plotly, and runs its slow redraws one at a time while the user is idle. */

import { element } from "../core/dom.js";

/** @import {Carrier} from "../core/context.js" */
/** @import {Store} from "../core/store.js" */
/** @typedef {(Plotly: any) => Promise<unknown>} Redraw */

const IDLE_MS = 200;
const RETRY_MS = 2000;

export class PlotlyQueue {
  /** @type {Map<Element, Redraw>} */ #waiting = new Map();
  /** @type {any} */ #library = null;
  #timer = 0;
  #isDrawing = false;
  #store;
  #carrier;

  /** @param {Store} store @param {Carrier} carrier */
  constructor(store, carrier) {
    this.#store = store;
    this.#carrier = carrier;
  }

  /** A newer request for the same plot replaces this one.
   * @param {Element} plot @param {Redraw} redraw */
  whenIdle(plot, redraw) {
    this.#waiting.set(plot, redraw);
    this.#schedule(0);
  }

  /** @param {Element} plot */
  discard(plot) {
    this.#waiting.delete(plot);
    this.#library?.purge(plot);
  }

  /** @param {number} delay */
  #schedule(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#drawNext(), delay);
  }

  async #drawNext() {
    if (this.#isDrawing || !this.#waiting.size) return;
    const wait = this.#store.lastInputAt + IDLE_MS - performance.now();
    if (this.#store.gesture || wait > 0) return this.#schedule(Math.max(wait, 50));
    this.#isDrawing = true;
    try {
      if (this.#library) {
        const [[plot, redraw]] = this.#waiting;
        this.#waiting.delete(plot);
        await redraw(this.#library);
      } else {
        this.#library = await loadPlotly(this.#carrier);
      }
    } finally {
      this.#isDrawing = false;
      this.#schedule(this.#library ? 0 : RETRY_MS);
    }
  }
}

/** Its script element is shared by all the playgrounds of a page.
 * @param {Carrier} carrier @returns {Promise<any>} Null if it could not be loaded. */
async function loadPlotly(carrier) {
  const src = await carrier.fileUrl("plotly.min.js");
  /** @type {HTMLElement & {library?: Promise<any>}} */
  const script =
    document.getElementById("svm-plotly") ?? element("script", { id: "svm-plotly", src });
  return (script.library ??= new Promise((resolve) => {
    script.onload = () => resolve(/** @type {any} */ (window).Plotly);
    script.onerror = () => {
      script.remove(); // so that the next attempt starts afresh
      resolve(null);
    };
    document.head.append(script);
  }));
}
