/** An exported page. No Python is there, so its carrier plays back frames that Python made. */

import { gunzip } from "../core/gzip.js";
import { mount } from "../mount.js";
import { PlaybackCarrier } from "./playback_carrier.js";

/** @param {string} name The id of the element that holds the file. */
function embeddedFile(name) {
  const holder = /** @type {HTMLElement} */ (document.getElementById(name));
  return gunzip(holder.textContent ?? "", holder.dataset.type);
}

const lines = (await (await embeddedFile("frames")).text()).trimEnd().split("\n");
const fileUrl = async (/** @type {string} */ name) => URL.createObjectURL(await embeddedFile(name));
mount(document.body, new PlaybackCarrier(lines, fileUrl), { ownsWindow: true });

// No point can be moved, since nothing could solve again. A hover or a tap gives its numbers.
const surface = /** @type {HTMLElement} */ (document.querySelector(".svm-surface"));
for (const type of ["pointerdown", "wheel", "keydown"]) {
  const withhold = (/** @type {Event} */ event) =>
    surface.contains(/** @type {Node} */ (event.target)) && event.stopPropagation();
  document.body.addEventListener(type, withhold, { capture: true });
}
document.body.addEventListener("pointerdown", (event) => surface.onpointermove?.(event), true);
surface.setAttribute("role", "img");
surface.tabIndex = -1;
