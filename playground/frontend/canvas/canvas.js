/** The canvas: the frame's figure, with the points wherever the user has put them since. */

import { element, setAttributes, setProperties } from "../core/dom.js";
import { FigureView } from "../render/figure.js";
import { buildHandles } from "./handles.js";
import { listenToKeyboard } from "./keyboard.js";
import { PendingEdits } from "./pending_edits.js";
import { listenToPointer } from "./pointer.js";
import { addsPoints, currentTool } from "./tools.js";
import { Viewport } from "./viewport.js";

/** @import {Context} from "../core/context.js" */

const NEXT_SOLUTION_MS = 45;

/** @param {Context} context */
export function buildCanvas(context) {
  const { store, signal } = context;
  const [picture, pending] = [new FigureView(context), new PendingEdits()];
  const cursor = element("div", { class: "svm-cursor" });
  const tip = element("div", { class: "svm-tip", "aria-live": "polite" });
  const hint = element("p", { class: "svm-hint" });
  const attributes = { class: "svm-surface", "data-testid": "canvas", role: "application" };
  const node = element("div", { ...attributes, tabindex: "0" }, picture.node, cursor, hint, tip);
  const viewport = () => new Viewport(store.scene.view.window, node.clientWidth);
  const handles = buildHandles(store, node, viewport);

  let [frames, solution, solvedAt, hovered, scene_id] = [0, "", 0, -1, 0];
  /** @type {unknown[]} */ let painted = [];
  const showFigure = () => {
    const { frame, scene, isStale } = store;
    const { figure } = frame.canvas;
    // While solutions are arriving, a paint of the moved point alone would delay the next one.
    const now = performance.now();
    if (figure !== painted[0]) solvedAt = now;
    else if (store.gesture && store.isBehind && now - solvedAt < NEXT_SOLUTION_MS) {
      return store.notify();
    }
    const { points, labels } = scene.problem;
    const isAhead = isStale || store.commands.length > 0;
    const inputs = [figure, isAhead, isStale, points, labels, scene.view.window, store.preferences];
    if (!isAhead) picture.show(figure);
    else if (inputs.some((input, k) => input !== painted[k])) {
      picture.show(pending.drawnOn(figure, scene, isStale));
    }
    painted = inputs;
    if (frame.solved && frame.solution !== solution)
      [frames, solution] = [frames + 1, frame.solution];
    setProperties(node.dataset, { solvedPoints: String(frame.solved), frames: String(frames) });
  };

  // The tip is for the point under the mouse or last tapped, or the one chosen by keyboard.
  const showTip = () => {
    const { problem, view } = store.scene;
    if (scene_id !== store.frame.saved.scene_id)
      [scene_id, hovered] = [store.frame.saved.scene_id, -1];
    const index = hovered < 0 && node.matches(":focus-visible") ? (view.selection ?? -1) : hovered;
    const point = store.gesture?.command ? undefined : problem.points[index];
    store.point(point ? index : null);
    setProperties(tip, { textContent: point && store.isAnswered ? store.frame.pointer.tip : "" });
    if (!point) return;
    const [[x, y], { side }] = [viewport().toPixel(point), viewport()];
    const shift = `${(-100 * x) / side}% ${y < side / 3 ? "1.6rem" : "calc(-100% - 1.6rem)"}`;
    Object.assign(tip.style, { left: `${x}px`, top: `${y}px`, translate: shift });
  };

  listenToPointer(context, node, viewport, (index) => {
    if (index !== hovered) store.notify();
    hovered = index;
  });
  // A finger never leaves a point as a mouse does, so its next touch anywhere ends the tip.
  const endTip = () => {
    hovered = -1;
    store.notify();
  };
  document.addEventListener("pointerdown", (event) => event.pointerType === "touch" && endTip(), {
    capture: true,
    signal,
  });
  node.onblur = () => store.notify();
  listenToKeyboard(store, node, viewport, ([x, y]) => (cursor.style.translate = `${x}px ${y}px`));

  const update = () => {
    const { frame, preferences } = store;
    showFigure();
    showTip();
    handles.update(frame.canvas.handles);
    const isNewcomer = preferences.shows_hint && !store.lastInputAt && frame.card.length === 0;
    const showsHint = isNewcomer && addsPoints(store);
    setProperties(hint, { textContent: showsHint ? frame.strings.hint : "" });
    setAttributes(node, { "aria-label": frame.strings.canvas });
    const idle = currentTool(store) === "select" ? "default" : "crosshair";
    setProperties(node.style, { cursor: hovered >= 0 ? "grab" : idle });
  };
  return { node, update, remove: () => picture.remove() };
}
