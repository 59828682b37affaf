/** All of the widget that a saved notebook holds. It asks the kernel for the front end, which the
 * widgets of a page then share, since a browser never frees a module. */

/** @import {Model} from "./notebook.js" */

const SHARED = Symbol.for("svm-playground __VERSION__");

/** @param {{script: string, style: string}} frontEnd */
async function load({ script, style }) {
  const module = await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  return { display: module.display, style };
}

export default {
  /** @param {{model: Model, el: HTMLElement}} view */
  render({ model, el }) {
    /** @type {any} */ const page = globalThis;
    /** @type {(() => void) | null} */ let remove = () => {};
    const show = async () => {
      model.off("msg:custom", onMessage);
      const { display, style } = await page[SHARED];
      if (remove) remove = display(model, el, style);
    };
    const onMessage = (/** @type {any} */ message) => {
      if (message.kind !== "front end") return;
      page[SHARED] ??= load(message);
      show();
    };
    el.textContent =
      "The SVM playground is waiting for the kernel. If none is busy, run this cell.";
    if (page[SHARED]) show();
    else {
      model.on("msg:custom", onMessage);
      model.send({ kind: "front end" });
    }
    return () => {
      model.off("msg:custom", onMessage);
      remove?.();
      remove = null;
    };
  },
};
