/** Streamlit calls `mount` once, and again whenever its theme or the component's data changes. */

import { Link } from "./link.js";
import { buildPage } from "./page.js";
import { store } from "./store.js";
import { followTheme } from "./theme.js";

const link = new Link();
const page = buildPage();
// Without this, Streamlit's hidden dialog about a lost connection would make the page inert.
page.dataset.reactAriaTopLayer = "true";
store.carrier = link;
document.fonts.add(new FontFace("SVM Maths", `url(${new URL("maths.ttf", import.meta.url)})`));

/**
 * @param {object} component
 * @param {{reply: string}} component.data
 * @param {HTMLElement} component.parentElement
 * @param {(name: string, value: string) => void} component.setTriggerValue
 */
export function mount({ data, parentElement, setTriggerValue }) {
  if (page.parentElement !== parentElement) parentElement.append(page);
  followTheme(parentElement);
  link.throughStreamlit = (text) => setTriggerValue("message", text);
  link.take(JSON.parse(data.reply));
}
