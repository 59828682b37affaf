/** Lays layouts out off the screen, with the page's own widgets, and saves what they show. */

import { element, saveFile } from "../core/dom.js";
import { asPng, asSvg } from "../render/html_to_svg.js";
import { mathsFontReady } from "../render/maths_font.js";
import { region } from "./region.js";

/** @import {Context, Widget} from "../core/context.js" */
/** @import {ImageExport} from "../types.js" */

const SHARPNESS = 2; // of a single PNG, which a slide may enlarge

/** @param {Context} context @param {ImageExport} block @returns {Widget<ImageExport>} */
export function exportImage(context, { name, format, layouts, fault }) {
  const { store } = context;
  const bar = element("progress", { max: `${layouts.length}`, value: "0" });
  const stage = region(context, element("div", { class: "svm-stage", inert: "" }));
  const node = element("div", { class: "svm-image-export" }, bar, stage.node);

  const save = async () => {
    await mathsFontReady(context.carrier);
    const isAnimation = layouts.length > 1;
    const files = [];
    for (const layout of layouts) {
      stage.update([layout]);
      while (!(await isDrawn(stage.node))) if (!node.isConnected) return;
      const svg = await asSvg(context, /** @type {HTMLElement} */ (stage.node.firstChild));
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
  save().catch((error) => {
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
