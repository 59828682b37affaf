/** Places on the canvas, other than points, that can be dragged or moved by the arrow keys. */

import { setValue } from "../core/commands.js";
import { element, pixelIn, setAttributes, setProperties } from "../core/dom.js";
import { stepped } from "./keyboard.js";
import { snapped } from "./tools.js";

/** @import {Store} from "../core/store.js" */
/** @import {Command, Handle} from "../types.js" */
/** @import {Point, Viewport} from "./viewport.js" */

/** @param {Store} store @param {HTMLElement} surface @param {() => Viewport} viewport */
export function buildHandles(store, surface, viewport) {
  /** @type {Handle[]} */ let handles = [];
  /** @type {HTMLElement[]} */ const nodes = [];
  /** @type {((command: Command) => void) | null} */ let preview = null;
  const placeOf = (/** @type {number} */ k) => store.valueOf(handles[k].binding, handles[k].point);

  const build = (/** @type {number} */ k) => {
    const node = element("button", { type: "button", class: "svm-handle" });
    const move = (/** @type {Point} */ to) => {
      preview ??= store.begin(() => (preview = null));
      preview(setValue(handles[k].binding, to));
    };
    /** From the pointer to the handle's middle, so that taking hold moves nothing. */
    let offset = [0, 0];
    node.onpointerdown = (event) => {
      event.stopPropagation();
      if (event.button !== 0) return;
      node.setPointerCapture(event.pointerId);
      const [[x, y], [left, top]] = [viewport().toPixel(placeOf(k)), pixelIn(surface, event)];
      offset = [x - left, y - top];
    };
    node.onpointermove = (event) => {
      event.stopPropagation();
      if (!node.hasPointerCapture(event.pointerId)) return;
      const [left, top] = pixelIn(surface, event);
      move(
        snapped(store, viewport().toScene(viewport().within([left + offset[0], top + offset[1]]))),
      );
    };
    node.onkeydown = (event) => {
      event.stopPropagation();
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const to = stepped(store, placeOf(k), event, viewport());
      if (to) move(to);
    };
    node.onpointerup = node.onkeyup = () => preview && store.release();
    node.onblur = () => preview && store.release();
    node.onpointercancel = () => preview && store.release(false);
    return surface.appendChild(node);
  };

  const update = (/** @type {Handle[]} */ next) => {
    handles = next;
    for (const node of nodes.splice(handles.length)) node.remove();
    handles.forEach(({ label }, k) => {
      const node = (nodes[k] ??= build(k));
      const [x, y] = viewport().toPixel(placeOf(k));
      // The browser would scroll the canvas to show a focused handle that lies off it.
      setProperties(node, { hidden: !viewport().shows(placeOf(k)) });
      setAttributes(node, { "aria-label": label, title: label });
      setProperties(node.style, { left: `${Math.round(x)}px`, top: `${Math.round(y)}px` });
    });
  };
  return { update };
}
