/** Everything by keyboard alone. */

import { store } from "./store.js";
import { TOOLS, choose, targetAt, tidy, useTool, zoomBy } from "./tools.js";

/** @import {Point} from "./types.js" */
/** @import {Viewport} from "./viewport.js" */

export const SHORTCUTS = [
  ["1 – 6", "choose a tool: +1, −1, select, flip, erase, probe"],
  ["Arrows", "move the selected point, or else the cursor; Shift for fine steps"],
  ["Enter", "use the tool at the cursor"],
  ["N, P", "select the next or the previous point"],
  ["F, Delete", "flip or erase the selected point"],
  ["Esc", "select nothing"],
  ["+, −, 0", "zoom in, zoom out, fit to the data"],
  ["[, ]", "halve or double C"],
  ["Ctrl+Z, Ctrl+Y", "undo, redo"],
  ["Page Down, Page Up", "go forward or back in a lesson"],
];

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const CURSOR_REACH = 7;

/**
 * @param {HTMLElement} surface
 * @param {() => Viewport} viewport
 * @param {(pixel: Point) => void} showCursor
 * @param {AbortSignal} signal
 */
export function listenToKeyboard(surface, viewport, showCursor, signal) {
  /** @type {Point | null} */ let cursor = null;

  /** The cursor stays in view, and starts in the middle. @param {Point | null} wanted */
  const placeCursor = (wanted) => {
    const view = viewport();
    const inView = wanted && view.toPixel(wanted).every((v) => v >= 0 && v <= view.side);
    cursor = inView ? wanted : wanted === cursor ? tidy([view.window.x, view.window.y]) : cursor;
    const at = /** @type {Point} */ (cursor);
    showCursor(view.toPixel(at));
    return at;
  };

  surface.onfocus = () => placeCursor(cursor);
  surface.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || store.gesture) return;
    const { points } = store.scene.problem;
    const { selection, snap } = store.scene.view;
    const target = selection === null ? null : targetAt(selection);
    const [key, at] = [event.key, placeCursor(cursor)];
    if (key in ARROWS) {
      const steps = event.shiftKey || snap ? 1 : 10;
      const [[x, y], [dx, dy]] = [target?.point ?? at, store.shown.frame.rounding];
      const to = tidy([x + ARROWS[key][0] * steps * dx, y + ARROWS[key][1] * steps * dy]);
      if (target) store.commit({ kind: "move", target, to });
      placeCursor(to);
    } else if (key === "Enter" || key === " ") {
      useTool(at, viewport().nearest(points, viewport().toPixel(at), CURSOR_REACH));
    } else if (/^[np]$/i.test(key) && points.length) {
      const index = /n/i.test(key) ? (selection ?? -1) + 1 : (selection ?? 0) - 1 + points.length;
      store.commit({ kind: "select", target: targetAt(index % points.length) });
      placeCursor(points[index % points.length]);
    } else if (target && /^(f|F|Delete|Backspace)$/.test(key)) {
      store.commit({ kind: key.length === 1 ? "flip" : "erase", target });
    } else if (target && key === "Escape") {
      store.commit({ kind: "select" });
    } else if (/^[-+=]$/.test(key)) {
      zoomBy(viewport(), key === "-" ? 1 / 1.5 : 1.5);
    } else if (key === "0") {
      store.commit({ kind: "fit" });
    } else if (/^[1-6]$/.test(key)) {
      choose(TOOLS[Number(key) - 1]);
    } else if (/^[[\]]$/.test(key) && store.scene.problem.settings.margin !== "hard") {
      const C = store.scene.problem.settings.C * (key === "]" ? 2 : 0.5);
      store.commit({ kind: "configure", changes: { C } });
    } else {
      return;
    }
    event.preventDefault();
  };
  document.addEventListener("keydown", onPageKey, { signal, capture: true });
}

/** Undo and a presenter's clicker work wherever the focus is. @param {KeyboardEvent} event */
function onPageKey(event) {
  const focused = /** @type {Element} */ (event.target);
  if (focused.closest("[role=dialog], textarea") || store.gesture) return;
  const isTyping = focused.matches("input[type=text], input[type=number]");
  const letter = (event.ctrlKey || event.metaKey) && !isTyping ? event.key.toLowerCase() : "";
  if (letter === "z" || letter === "y") {
    store.commit({ kind: letter === "y" || event.shiftKey ? "redo" : "undo" });
  } else if (/^Page(Down|Up)$/.test(event.key) && store.page.bookmark) {
    store.commit({ kind: "turn", by: event.key === "PageDown" ? 1 : -1 });
  } else {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}
