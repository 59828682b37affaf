/** Loads Plotly, and keeps its slow redraws out of the hand's way. */

import { store } from "./store.js";

const QUIET_MS = 200;

/** @type {Promise<any> | undefined} */ let loading;
/** @type {Map<Element, (Plotly: any) => Promise<unknown>>} */ const waiting = new Map();
let timer = 0;
let isDrawing = false;

/** @returns {Promise<any>} */
function loadPlotly() {
  const { Plotly } = /** @type {any} */ (window);
  loading ??= Plotly
    ? Promise.resolve(Plotly)
    : new Promise((resolve, reject) => {
        const script = document.createElement("script");
        script.src = new URL("plotly.min.js", import.meta.url).href;
        script.onload = () => resolve(/** @type {any} */ (window).Plotly);
        script.onerror = () => {
          loading = undefined; // the next redraw tries again
          reject(new Error("Plotly could not be loaded."));
        };
        document.head.append(script);
      });
  return loading;
}

/** Redraws a plot once the user pauses. A newer request for the same plot replaces this one.
 * @param {Element} plot @param {(Plotly: any) => Promise<unknown>} redraw */
export function whenQuiet(plot, redraw) {
  waiting.set(plot, redraw);
  schedule(0);
}

/** @param {Element} plot */
export function discard(plot) {
  waiting.delete(plot);
  loading?.then((Plotly) => Plotly.purge(plot));
}

/** @param {number} delay */
function schedule(delay) {
  clearTimeout(timer);
  timer = setTimeout(drawNext, delay);
}

async function drawNext() {
  if (isDrawing || !waiting.size) return;
  const wait = store.lastInputAt + QUIET_MS - performance.now();
  if (store.gesture || wait > 0) return schedule(Math.max(wait, 50));
  isDrawing = true;
  try {
    const Plotly = await loadPlotly();
    const [[plot, redraw] = []] = waiting;
    if (plot && waiting.delete(plot) && plot.isConnected) await redraw?.(Plotly);
  } finally {
    isDrawing = false;
    schedule(loading ? 0 : 2000);
  }
}
