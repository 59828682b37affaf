/** Gestures of a mouse, a pen or fingers: click, drag a point, pan, and zoom. */

import { setView } from "../core/commands.js";
import { pixelIn, wheelZooms } from "../core/dom.js";
import { addsPoints, currentTool, probeAt, snapped, targetAt, useTool } from "./tools.js";

/** @import {Context} from "../core/context.js" */
/** @import {Store} from "../core/store.js" */
/** @import {Command} from "../types.js" */
/** @import {Point, Viewport} from "./viewport.js" */

// In pixels. A click just beside a point adds another, but a drag from there still takes it.
const MOUSE = { hit: 7, grab: 14, slop: 4 };
const FINGER = { hit: 22, grab: 22, slop: 8 };
const PAN_SLOP = 12; // an unsteady click must not move the axes
const WHEEL_PAUSE_MS = 150;

/**
 * @param {Context} context
 * @param {HTMLElement} surface
 * @param {() => Viewport} viewport
 * @param {(index: number) => void} hover Told which point the pointer is on, or −1.
 */
export function listenToPointer(context, surface, viewport, hover) {
  const { store } = context;
  /** @type {Map<number, Point>} */ const down = new Map();
  /** What the gesture would commit, given where the pointers are now.
   * @type {((...pixels: Point[]) => Command | null) | null} */
  let commandFor = null;
  /** What to do if the pointer lifts without having moved. @type {(() => void) | null} */
  let tap = null;
  let wheelTimer = 0;

  /** @type {(command: Command) => void} */ let preview = () => {};
  const pixelOf = (/** @type {MouseEvent} */ event) => pixelIn(surface, event);

  const begin = (/** @type {typeof commandFor} */ next) => {
    preview = store.begin(() => {
      clearTimeout(wheelTimer);
      commandFor = tap = null;
    });
    commandFor = next;
  };
  const finish = (/** @type {boolean} */ keep) => commandFor && store.release(keep);

  surface.onpointerdown = (event) => {
    if (event.button !== 0 || !store.frame) return;
    surface.setPointerCapture(event.pointerId);
    const [start, view] = [pixelOf(event), viewport()];
    down.set(event.pointerId, start);
    if (down.size > 1) return begin(pinch(view, [...down.values()]));
    const reach = event.pointerType === "touch" ? FINGER : MOUSE;
    const near = (/** @type {number} */ radius) =>
      view.nearest(store.scene.problem.points, start, radius * Math.max(1, view.markScale));
    const isAdding = addsPoints(store);
    begin(drag(store, view, start, near(reach.grab), reach.slop));
    tap = () => useTool(store, view.toScene(start), near(isAdding ? reach.hit : reach.grab));
  };

  surface.onpointermove = (event) => {
    if (!store.frame) return;
    if (!down.has(event.pointerId)) {
      return hover(viewport().nearest(store.scene.problem.points, pixelOf(event), MOUSE.grab));
    }
    down.set(event.pointerId, pixelOf(event));
    const command = commandFor?.(...down.values());
    if (!command) return;
    tap = null;
    preview(command);
  };

  surface.onpointerup = surface.onpointercancel = (event) => {
    if (!down.delete(event.pointerId)) return;
    const isRelease = event.type === "pointerup";
    const tapped = isRelease ? tap : null;
    finish(isRelease);
    tapped?.();
    const reach = event.pointerType === "touch" ? FINGER.hit : MOUSE.grab;
    const index = viewport().nearest(store.scene.problem.points, pixelOf(event), reach);
    hover(tapped && index === store.scene.view.selection ? index : -1);
  };

  surface.onpointerleave = (event) => event.pointerType === "touch" || hover(-1);

  surface.onwheel = (event) => {
    if (!wheelZooms(context, event)) return;
    event.preventDefault();
    if (down.size) return;
    const [pixel, pixels] = [pixelOf(event), event.deltaY * (event.deltaMode ? 30 : 1)];
    if (!commandFor) begin(() => null);
    preview(setView({ window: viewport().moved(pixel, pixel, Math.exp(-pixels / 500)) }));
    clearTimeout(wheelTimer);
    wheelTimer = setTimeout(() => finish(true), WHEEL_PAUSE_MS);
  };
}

/**
 * A drag moves the probe, the point under it, or else the window.
 * @param {Store} store @param {Viewport} view @param {Point} start @param {number} index @param {number} slop
 * @returns {(pixel: Point) => Command | null} Null until the pointer has really moved.
 */
function drag(store, view, start, index, slop) {
  const target = index >= 0 ? targetAt(store, index) : null;
  let isMoving = false;
  return (pixel) => {
    const [dx, dy] = [pixel[0] - start[0], pixel[1] - start[1]];
    isMoving ||= Math.hypot(dx, dy) > (target ? slop : PAN_SLOP);
    if (!isMoving) return null;
    if (currentTool(store) === "probe") return probeAt(store, view.toScene(pixel));
    if (!target) return setView({ window: view.moved(start, pixel, 1) });
    const [x, y] = view.toPixel(target.point);
    return {
      kind: "move",
      target,
      to: snapped(store, view.toScene(view.within([x + dx, y + dy]))),
    };
  };
}

/** @param {Viewport} view @param {Point[]} starts @returns {(...pixels: Point[]) => Command} */
function pinch(view, starts) {
  /** @param {Point[]} fingers @returns {Point} */
  const middle = ([a, b]) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
  const span = (/** @type {Point[]} */ [a, b]) => Math.hypot(a[0] - b[0], a[1] - b[1]) || 1;
  return (...now) =>
    setView({ window: view.moved(middle(starts), middle(now), span(now) / span(starts)) });
}
