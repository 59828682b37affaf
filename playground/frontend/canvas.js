/** The canvas: the frame's figure, with the points where the hand has put them since. */

import { element, setProperties } from "./dom.js";
import { buildHandles } from "./handles.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { Sheet } from "./sheet.js";
import { store } from "./store.js";
import { toolInHand } from "./tools.js";
import { Viewport } from "./viewport.js";

/** @import {Figure, Trace} from "./geometry.js" */
/** @import {Scene} from "./types.js" */

const NEXT_SOLUTION_MS = 45;
const STALE_OPACITY = 0.25;

export function buildCanvas() {
  const sheet = new Sheet();
  const cursor = element("div", { class: "svm-cursor" });
  const tip = element("div", { class: "svm-tip", "aria-live": "polite" });
  const hint = element("p", { class: "svm-hint" });
  const attributes = { class: "svm-surface", "data-testid": "canvas", role: "application" };
  const node = element("div", { ...attributes, tabindex: "0" }, sheet.node, cursor, hint, tip);
  const viewport = () => new Viewport(store.scene.view.window, node.clientWidth);
  const handles = buildHandles(node, viewport);

  let [frames, solution, solvedAt, hovered, scene_id] = [0, "", 0, -1, 0];
  /** @type {unknown[]} */ let painted = [];
  const showFigure = () => {
    const { frame, scene, isStale } = store;
    const { figure } = frame.board;
    // While solutions are arriving, painting the hand alone between them would only delay the next.
    const now = performance.now();
    if (figure !== painted[0]) solvedAt = now;
    else if (store.gesture && store.isBehind && now - solvedAt < NEXT_SOLUTION_MS) {
      return store.notify();
    }
    const { points, labels } = scene.problem;
    const isAhead = isStale || store.commands.length > 0;
    const inputs = [figure, isAhead, isStale, points, labels, scene.view.window, store.preferences];
    if (!isAhead) sheet.show(figure);
    else if (inputs.some((input, k) => input !== painted[k])) {
      sheet.show(withHand(figure, scene, isStale));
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
    const isAnswered = store.answered >= store.revision;
    setProperties(tip, { textContent: point && isAnswered ? store.frame.hand.tip : "" });
    if (!point) return;
    const [[x, y], { side }] = [viewport().toPixel(point), viewport()];
    const shift = `${(-100 * x) / side}% ${y < side / 3 ? "1.6rem" : "calc(-100% - 1.6rem)"}`;
    Object.assign(tip.style, { left: `${x}px`, top: `${y}px`, translate: shift });
  };

  listenToPointer(node, viewport, (index) => {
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
  });
  node.onblur = () => store.notify();
  listenToKeyboard(node, viewport, ([x, y]) => (cursor.style.translate = `${x}px ${y}px`));

  const update = () => {
    const { frame, preferences } = store;
    showFigure();
    showTip();
    handles.update(frame.board.handles);
    const showsHint = preferences.shows_hint && !store.lastInputAt && frame.card.length === 0;
    setProperties(hint, { textContent: showsHint ? frame.words.hint : "" });
    setProperties(node, { ariaLabel: frame.words.canvas });
    const idle = toolInHand() === "select" ? "default" : "crosshair";
    setProperties(node.style, { cursor: hovered >= 0 ? "grab" : idle });
  };
  return { node, update };
}

/** @param {Figure} figure @param {Scene} scene @param {boolean} isStale @returns {Figure} */
function withHand({ data, layout }, { problem, view }, isStale) {
  /** @type {Trace[]} */ const classes = data.filter(hasRole("class"));
  const drawn = classes.reduce((count, trace) => count + trace.x.length, 0);
  const traces = data.flatMap((/** @type {Trace} */ trace) => {
    const { role, indices, label } = trace.meta ?? {};
    if (role === "class") return classTraces(trace, label, problem, view.selection);
    const fades = isStale && (role === "solution" || role === "ring");
    const shown = fades ? { ...trace, opacity: STALE_OPACITY } : trace;
    return indices && drawn === problem.points.length ? at(shown, indices, problem) : shown;
  });
  const { x, y, half_width: across, half_height: up } = view.window;
  const xaxis = { ...layout.xaxis, range: [x - across, x + across] };
  const yaxis = { ...layout.yaxis, range: [y - up, y + up], scaleratio: across / up };
  return { data: traces, layout: { ...layout, xaxis, yaxis } };
}

const hasRole = (/** @type {string} */ role) => (/** @type {Trace} */ trace) =>
  trace.meta?.role === role;

/** @param {Trace} trace @param {number[]} indices @param {Scene["problem"]} problem */
const at = (trace, indices, { points }) => ({
  ...trace,
  x: indices.map((i) => points[i][0]),
  y: indices.map((i) => points[i][1]),
});

/** By label. A drag moves only the selected point, so the painter can keep a picture of the rest.
 * @type {Record<number, Trace>} */
const still = {};

/** @param {Trace} trace @param {number} label @param {Scene["problem"]} problem @param {number | null} selection */
function classTraces(trace, label, problem, selection) {
  const own = [...problem.labels.keys()].filter((i) => problem.labels[i] === label);
  const [others, chosen] = [false, true].map((isChosen) =>
    own.filter((i) => (i === selection) === isChosen),
  );
  const [now, was] = [at(trace, others, problem), still[label]];
  const isSame =
    was?.marker.size === trace.marker.size &&
    was.x.length === now.x.length &&
    now.x.every((x, k) => x === was.x[k] && now.y[k] === was.y[k]);
  if (!isSame) still[label] = now;
  return [still[label], at(trace, chosen, problem)];
}
