/** While the server is full, asks again and again for a place. */

import { recall } from "./memory.js";

const KNOCK_MS = 3000;

/** Returns the function that stops it, which Streamlit calls once the visitor is in.
 * @param {{setTriggerValue: (name: string, value: string) => void}} component */
export function mount({ setTriggerValue }) {
  const hasWork = recall() !== null;
  const knock = () => setTriggerValue("knock", hasWork ? "with work" : "new");
  const timer = setInterval(knock, KNOCK_MS);
  if (hasWork) knock();
  return () => clearInterval(timer);
}
