/** While the server is full, asks again and again for a place. */

import { TabStorage } from "../core/storage.js";

/** @import {Component} from "./streamlit_carrier.js" */

const RETRY_MS = 3000;

/** Returns the function that stops it, which Streamlit calls once the visitor is in.
 * @param {Component} component */
export function mount({ setTriggerValue }) {
  const hasWork = new TabStorage().read() !== null;
  const retry = () => setTriggerValue("retry", hasWork ? "with work" : "new");
  const timer = setInterval(retry, RETRY_MS);
  if (hasWork) retry();
  return () => clearInterval(timer);
}
