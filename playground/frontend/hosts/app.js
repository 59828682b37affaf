/** The standalone app. Streamlit calls `mount` once, and again whenever it has a new reply. */

import { TabStorage } from "../core/storage.js";
import { mount as mountPlayground } from "../mount.js";
import { SocketCarrier } from "./socket_carrier.js";
import { StreamlitCarrier } from "./streamlit_carrier.js";

/** @import {Component} from "./streamlit_carrier.js" */

const fileUrl = async (/** @type {string} */ name) => new URL(name, import.meta.url).href;
const streamlit = new StreamlitCarrier(fileUrl);
// Streamlit replaces its own element when the server restarts, and the playground must stay.
const holder = document.createElement("div");
// Without this, Streamlit's hidden dialog about a lost connection would make the page inert.
holder.dataset.reactAriaTopLayer = "true";
const address = new URL("../preview", import.meta.url).href.replace(/^http/, "ws");
mountPlayground(holder, new SocketCarrier(address, streamlit), {
  ownsWindow: true,
  storage: new TabStorage(),
});

/** @param {Component} component */
export function mount(component) {
  if (holder.parentNode !== component.parentElement) component.parentElement.append(holder);
  streamlit.update(component);
}
