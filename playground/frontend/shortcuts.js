/** The keys that work anywhere in the playground: undo, redo, E, Escape, Page Down and Page Up. */

import { prefer, setView } from "./core/commands.js";

/** @import {Context} from "./core/context.js" */

/** Text here is not part of the scene's history, and keeps the browser's own undo. */
const OWN_UNDO = "dialog, textarea";
const TEXT_BOX = "textarea, input:not([type=range], [type=checkbox], [type=file])";

/** @param {Context} context */
export function listenToShortcuts({ root, store, signal, ownsWindow }) {
  /** @param {"undo" | "redo"} kind */
  const step = (kind) =>
    kind === "undo" && store.typing ? store.typing.discard() : store.commit({ kind });

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (!store.frame) return;
    const [target, { menu, presenting }] = [
      /** @type {Element} */ (event.target),
      store.preferences,
    ];
    if (event.key === "Escape" && menu) {
      /** @type {HTMLElement} */ (root.querySelector("[aria-expanded=true]"))?.focus();
      return store.commit(prefer({ menu: "" }));
    }
    if (target.closest(OWN_UNDO)) return;
    const hasModifier = event.ctrlKey || event.metaKey;
    const letter = hasModifier ? event.key.toLowerCase() : "";
    const isEscape = event.key === "Escape" && !store.typing && !store.gesture;
    const isE = /^e$/i.test(event.key) && !hasModifier && !event.altKey && !event.repeat;
    const [canEnlarge, { enlarged }] = [root.querySelector(".svm-enlarge"), store.scene.view];
    if (letter === "z" || letter === "y") {
      step(letter === "y" || event.shiftKey ? "redo" : "undo");
    } else if (/^Page(Down|Up)$/.test(event.key) && store.frame.has_pages) {
      store.commit({ kind: "turnpage", by: event.key === "PageDown" ? 1 : -1 });
    } else if (canEnlarge && (isEscape ? enlarged : isE && !target.matches(TEXT_BOX))) {
      store.commit(setView({ enlarged: !enlarged }));
    } else if (isEscape && presenting && document.fullscreenElement) {
      store.commit(prefer({ presenting: false }));
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  };
  const scope = ownsWindow ? document.documentElement : root;
  scope.addEventListener("keydown", onKey, { capture: true, signal });

  // Undo from the browser's menu, or from shaking a phone.
  root.addEventListener("beforeinput", (event) => {
    if (!event.inputType.startsWith("history")) return;
    if (/** @type {Element} */ (event.target).closest(OWN_UNDO)) return;
    event.preventDefault();
    step(event.inputType === "historyUndo" ? "undo" : "redo");
  });

  if (ownsWindow) return;
  // The shortcuts of the page around must not fire. JupyterLab looks for this attribute.
  root.dataset.lmSuppressShortcuts = "true";
  for (const type of ["keydown", "keypress"]) {
    root.addEventListener(type, (event) => event.stopPropagation());
  }
}
