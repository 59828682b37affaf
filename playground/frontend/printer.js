/** Lays posters out off the screen, with the page's own widgets, and saves what they show. */

import { region } from "./blocks.js";
import { element, saveFile } from "./dom.js";
import { store } from "./store.js";
import { asPng, asSvg } from "./tracing.js";

/** @import {Widget} from "./blocks.js" */
/** @import {Printer} from "./types.js" */

const SHARPNESS = 2; // of a single PNG, which a slide may enlarge

/** @param {Printer} block @returns {Widget<Printer>} */
export function printer({ name, format, posters, fault }) {
  const bar = element("progress", { max: `${posters.length}`, value: "0" });
  const stage = region(element("div", { class: "svm-stage", inert: "" }));
  const node = element("div", { class: "svm-printer" }, bar, stage.node);

  const print = async () => {
    await document.fonts.load('1rem "SVM Maths"');
    const isAnimation = posters.length > 1;
    const files = [];
    for (const poster of posters) {
      stage.update([poster]);
      while (!(await isDrawn(stage.node))) if (!node.isConnected) return;
      const svg = await asSvg(/** @type {HTMLElement} */ (stage.node.firstChild));
      bar.value = files.push(
        format === "svg" ? svg : await asPng(svg, isAnimation ? 1 : SHARPNESS),
      );
    }
    if (!node.isConnected) return;
    if (isAnimation) {
      return store.commit({ kind: "animate", data: files.map((file) => file.split(",")[1]) });
    }
    saveFile(name, format === "svg" ? new Blob(files, { type: "image/svg+xml" }) : files[0]);
    store.commit({ kind: "close" });
  };
  print().catch((error) => {
    bar.replaceWith(element("p", { class: "svm-warning", role: "alert" }, fault));
    throw error;
  });
  return { node, update() {}, remove: stage.remove };
}

/** Whether Plotly has drawn every figure, at the size that it now has. @param {HTMLElement} stage */
async function isDrawn(stage) {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  return stage.isConnected && !stage.querySelector(".svm-painted");
}
