/** The component that carries one playground's requests and responses in a Streamlit script.
 * Streamlit sends this code with every response, so the work is left to script.js. */

/** @import {Relay} from "./script.js" */

/** @param {Relay} relay */
export default function (relay) {
  const announce = () =>
    document.dispatchEvent(new CustomEvent(relay.data.name, { detail: relay }));
  // The page component may be loaded after this one. It then calls the newest `announce`.
  Object.assign(relay.parentElement, { id: relay.data.name, announce });
  announce();
}
