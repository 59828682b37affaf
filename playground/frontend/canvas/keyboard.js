/** The canvas by keyboard alone. A key that is held down is one gesture, as a drag is. */

import { prefer } from "../core/commands.js";
import { snapped, targetAt, useTool } from "./tools.js";

/** @import {Store} from "../core/store.js" */
/** @import {Command, Preferences, Target} from "../types.js" */
/** @import {Point, Viewport} from "./viewport.js" */

/** In the order of their number keys. @type {Preferences["tool"][]} */
const TOOLS = ["positive", "negative", "select", "flip", "erase", "probe"];
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const CURSOR_REACH = 7;
const ZOOM = 1.5;

/** Where an arrow key takes a point, which is never off the canvas. Null for any other key.
 * @param {Store} store @param {Point} from @param {KeyboardEvent} event @param {Viewport} viewport @returns {Point | null} */
export function stepped(store, from, event, viewport) {
  if (!(event.key in ARROWS)) return null;
  event.preventDefault();
  const steps = store.frame.pointer[event.shiftKey ? "rounding" : "key_step"];
  const moved = (/** @type {number} */ k) => {
    const decimals = Math.min(Math.max(9 - Math.floor(Math.log10(steps[k])), 0), 100);
    const change = ARROWS[event.key][k] * steps[k];
    return change ? Number((from[k] + change).toFixed(decimals)) : from[k];
  };
  /** @type {Point} */ const to = [moved(0), moved(1)];
  return viewport.shows(to) || !viewport.shows(from) ? to : from;
}

/** @param {Store} store @param {HTMLElement} surface
 * @param {() => Viewport} viewport @param {(pixel: Point) => void} showCursor */
export function listenToKeyboard(store, surface, viewport, showCursor) {
  /** @type {Point} */ let cursor = [NaN, NaN];
  /** The gesture of the key that is down, and the point that it began with.
   * @type {{preview: (command: Command) => void, target: Target | null} | null} */
  let held = null;

  /** The cursor stays in view, and starts in the middle. @param {Point} wanted */
  const placeCursor = (wanted) => {
    const view = viewport();
    cursor = view.shows(wanted) ? wanted : snapped(store, [view.window.x, view.window.y]);
    showCursor(view.toPixel(cursor));
    return cursor;
  };
  const hold = (/** @type {Target | null} */ target) =>
    (held ??= { preview: store.begin(() => (held = null)), target });

  surface.onfocus = () => placeCursor(cursor);
  surface.onkeyup = () => held && store.release();
  surface.addEventListener("blur", () => held && store.release());
  surface.onkeydown = (event) => {
    // Many keyboards type a bracket with Option, or with AltGr, which Windows reports as Ctrl+Alt.
    const isBracket = /^[[\]]$/.test(event.key);
    if (event.metaKey || ((event.ctrlKey || event.altKey) && !(isBracket && event.altKey))) return;
    const [{ points, settings }, { selection }] = [store.scene.problem, store.scene.view];
    const target = selection === null ? null : targetAt(store, selection);
    const [key, at] = [event.key, placeCursor(cursor)];
    const to = stepped(store, target?.point ?? at, event, viewport());
    if (to) {
      if (target) hold(target).preview({ kind: "move", target: held?.target ?? target, to });
      placeCursor(to);
    } else if (isBracket && store.frame.pointer.penalties) {
      const [lowest, highest] = store.frame.pointer.penalties; // a typed C may lie beyond them
      const [half, twice] = [Math.max(settings.C / 2, lowest), Math.min(settings.C * 2, highest)];
      const C = key === "]" ? Math.max(twice, settings.C) : Math.min(half, settings.C);
      hold(null).preview({ kind: "configure", changes: { C } });
    } else if (/^[np]$/i.test(key) && points.length) {
      const index = /n/i.test(key) ? (selection ?? -1) + 1 : (selection ?? 0) - 1 + points.length;
      store.commit({ kind: "select", target: targetAt(store, index % points.length) });
      placeCursor(points[index % points.length]);
    } else if (/^[-+=]$/.test(key)) {
      store.commit({ kind: "zoom", by: key === "-" ? 1 / ZOOM : ZOOM });
    } else if (event.repeat) {
      return; // the rest would undo themselves, or fill the history
    } else if (key === "Enter" || key === " ") {
      useTool(store, at, viewport().nearest(points, viewport().toPixel(at), CURSOR_REACH));
    } else if (target && /^(f|F|Delete|Backspace)$/.test(key)) {
      store.commit({ kind: key.length === 1 ? "flip" : "erase", target });
    } else if (target && key === "Escape") {
      store.commit({ kind: "select", target: null });
    } else if (key === "0") {
      store.commit({ kind: "fit" });
    } else if (/^[1-6]$/.test(key)) {
      store.commit(prefer({ tool: TOOLS[Number(key) - 1] }));
    } else {
      return;
    }
    event.preventDefault();
  };
}
