/** The playground as a component. A host gives it an element to fill, and a carrier to Python. */

import { element } from "./core/dom.js";
import { Store } from "./core/store.js";
import { buildLayout } from "./layout.js";
import { PlotlyQueue } from "./render/plotly.js";
import { Theme } from "./render/theme.js";
import { listenToShortcuts } from "./shortcuts.js";
import { WIDGETS } from "./widgets/registry.js";

/** @import {Carrier, Context} from "./core/context.js" */
/** @import {TabStorage} from "./core/storage.js" */

/**
 * @param {HTMLElement} parent
 * @param {Carrier} carrier
 * @param {object} options
 * @param {boolean} [options.ownsWindow] Whether the playground is all that the document shows.
 * @param {TabStorage} [options.storage] Where the session is kept across a reload.
 * @returns {() => void} Removes the playground, with all its listeners and timers.
 */
export function mount(parent, carrier, { ownsWindow = false, storage } = {}) {
  const root = element("div", { class: "svm-root" });
  const [store, lifetime] = [new Store(carrier, storage), new AbortController()];
  const { signal } = lifetime;
  /** @type {Context} */
  const context = {
    ...{ root, store, carrier, signal, ownsWindow, widgets: WIDGETS },
    theme: new Theme(root, () => store.notify(), signal),
    plotly: new PlotlyQueue(store, carrier),
  };
  const layout = buildLayout(context);
  listenToShortcuts(context);
  // A reload, or a phone that closes a hidden tab, must not lose what is being typed.
  window.addEventListener("pagehide", () => store.typing?.commit(), { signal });
  document.addEventListener("visibilitychange", () => store.typing?.commit(), { signal });

  if (ownsWindow) document.documentElement.classList.add("svm-window");
  root.append(layout.node);
  parent.append(Object.assign(root, { store })); // for tests and the browser's console
  // A notebook builds its output before attaching it, and until then no style can be read.
  store.subscribe(() => root.isConnected && layout.update());
  carrier.open(store);

  return () => {
    store.close();
    carrier.close();
    lifetime.abort();
    layout.remove();
    root.remove();
  };
}
