/** Streamlit calls `mount` for each part of the page, and again whenever its data or theme changes. */

import { mountCanvas } from "./canvas.js";
import { mountControls, mountFields } from "./controls.js";
import { mountExport } from "./export.js";
import { mountPlot } from "./plot.js";
import { mountStatus } from "./readouts.js";
import { store } from "./store.js";
import { syncTheme } from "./theme.js";

/** @type {Record<string, (parent: HTMLElement, signal: AbortSignal) => ((content: any) => void) | void>} */
const PARTS = {
  canvas: mountCanvas,
  controls: mountControls,
  export: mountExport,
  fields: mountFields,
  plot: mountPlot,
  status: mountStatus,
};

/** @type {WeakMap<HTMLElement, {update: ((content: any) => void) | void, unmount: () => void}>} */
const mounted = new WeakMap();

/**
 * @param {object} component
 * @param {{part: string, json: string}} component.data
 * @param {HTMLElement} component.parentElement
 * @param {(name: string, value: string) => void} component.setStateValue
 */
export function mount({ data, parentElement, setStateValue }) {
  const content = JSON.parse(data.json);
  if (parentElement.isConnected && syncTheme(parentElement)) store.notify();
  if (data.part === "canvas") {
    store.outbox.transmit = (batch) => setStateValue("batch", batch);
    store.receive(content);
  }
  let part = mounted.get(parentElement);
  if (!part) {
    const life = new AbortController();
    const unmount = () => {
      life.abort();
      mounted.delete(parentElement);
      parentElement.replaceChildren();
    };
    part = { update: PARTS[data.part](parentElement, life.signal), unmount };
    mounted.set(parentElement, part);
  }
  part.update?.(content);
  return part.unmount;
}
