/** Places on the canvas, other than points, that can be dragged or moved by the arrow keys. */

import { element, pixelIn, setProperties } from "./dom.js";
import { stepped } from "./keyboard.js";
import { setting, store } from "./store.js";
import { tidy } from "./tools.js";

/** @import {Command, Handle} from "./types.js" */
/** @import {Point, Viewport} from "./viewport.js" */

/** @param {HTMLElement} surface @param {() => Viewport} viewport */
export function buildHandles(surface, viewport) {
  /** @type {Handle[]} */ let handles = [];
  /** @type {HTMLElement[]} */ const nodes = [];
  /** @type {((command: Command) => void) | null} */ let preview = null;
  const placeOf = (/** @type {number} */ k) => store.valueOf(handles[k].binding, handles[k].point);

  const build = (/** @type {number} */ k) => {
    const node = element("button", { type: "button", class: "svm-handle" });
    const move = (/** @type {Point} */ to) => {
      preview ??= store.begin(() => (preview = null));
      preview(setting(handles[k].binding, to));
    };
    node.onpointerdown = (event) => {
      event.stopPropagation();
      node.setPointerCapture(event.pointerId);
    };
    node.onpointermove = (event) => {
      if (!node.hasPointerCapture(event.pointerId)) return;
      move(tidy(viewport().toScene(viewport().within(pixelIn(surface, event)))));
    };
    node.onkeydown = (event) => {
      event.stopPropagation();
      const to = stepped(placeOf(k), event, viewport());
      if (to) move(to);
    };
    node.onpointerup = node.onpointercancel = node.onkeyup = () => preview && store.release();
    return surface.appendChild(node);
  };

  const update = (/** @type {Handle[]} */ next) => {
    handles = next;
    for (const node of nodes.splice(handles.length)) node.remove();
    handles.forEach(({ label }, k) => {
      const node = (nodes[k] ??= build(k));
      const [x, y] = viewport().toPixel(placeOf(k));
      setProperties(node, { ariaLabel: label, title: label });
      setProperties(node.style, { left: `${Math.round(x)}px`, top: `${Math.round(y)}px` });
    });
  };
  return { update };
}
