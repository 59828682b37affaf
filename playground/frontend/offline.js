/** Starts an exported page. No Python is there, so its carrier plays back frames that Python made. */

import { element } from "./dom.js";
import { buildPage } from "./page.js";
import { Playback } from "./playback.js";
import { store } from "./store.js";

/** @param {string} id Of an element that holds a gzipped file, in base64. */
function unpacked(id) {
  const text = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(text.length).map((_, k) => text.charCodeAt(k));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

const [frames, plotly, font] = await Promise.all([
  unpacked("frames").text(),
  unpacked("plotly").text(),
  unpacked("font").arrayBuffer(),
]);
document.head.append(element("script", {}, plotly));
document.fonts.add(new FontFace("SVM Maths", font));

const page = document.body.appendChild(buildPage());
// A point must not follow the hand, since its street could not.
// A hover or a tap gives its numbers.
for (const type of ["pointerdown", "wheel", "keydown"]) {
  const withhold = (/** @type {Event} */ event) =>
    /** @type {Element} */ (event.target).closest(".svm-surface") && event.stopPropagation();
  page.addEventListener(type, withhold, { capture: true });
}
const surface = /** @type {HTMLElement} */ (page.querySelector(".svm-surface"));
page.addEventListener("pointerdown", (event) => surface.onpointermove?.(event), { capture: true });
Object.assign(surface, { role: "img", tabIndex: -1 });

const playback = new Playback(frames.trimEnd().split("\n"));
store.carrier = playback;
store.receive(playback.reply());
