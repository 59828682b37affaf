/** The canvas: Plotly's drawing, the painter's over it while that is behind, and the hand on top. */

import { element, setText } from "./dom.js";
import { listenToKeyboard } from "./keyboard.js";
import { paintFrame } from "./painter.js";
import { CONFIG, discard, whenQuiet } from "./plotly.js";
import { listenToPointer } from "./pointer.js";
import { describe, showLegend } from "./readouts.js";
import { store } from "./store.js";
import { themed } from "./theme.js";
import { toolbar } from "./toolbar.js";
import { hand } from "./tools.js";
import { Viewport } from "./viewport.js";

const NEXT_SOLUTION_MS = 45;
let frames = 0;

/** @param {HTMLElement} parent @param {AbortSignal} signal */
export function mountCanvas(parent, signal) {
  const plot = element("div", { class: "svm-layer", "aria-hidden": "true" });
  const overlay = element("canvas", { class: "svm-layer", "aria-hidden": "true" });
  const cursor = element("div", { class: "svm-cursor" });
  const tip = element("div", { class: "svm-tip", "aria-live": "polite" });
  const legend = element("ul", { class: "svm-legend", "aria-label": "Legend" });
  const surface = element(
    "div",
    {
      class: "svm-surface",
      "data-testid": "canvas",
      tabindex: "0",
      role: "application",
      "aria-label": "The points and the boundary. Help lists the keys.",
    },
    ...[plot, overlay, cursor, tip],
  );
  let side = 0;
  const viewport = () => new Viewport(store.scene.view.window, side);
  parent.append(
    element("div", { class: "svm-canvas" }, toolbar(viewport, signal), surface, legend),
  );

  let [paintedKey, drawn] = ["", { frame: store.shown.frame, look: "" }];
  /** @type {unknown[]} */ let painted = [];
  let solvedAt = 0;
  const showFigure = () => {
    const { frame, revision } = store.shown;
    const look = `${side} ${document.documentElement.hasAttribute("data-svm-dark")}`;
    const isCurrent = revision === store.revision;
    overlay.hidden = isCurrent && drawn.frame === frame && drawn.look === look;
    if (overlay.hidden) return;
    const { problem, view } = store.scene;
    const inputs = [frame, look, store.isStale, problem.points, problem.labels, view.window];
    // While solutions are arriving, painting the hand alone between them would only delay the next.
    const now = performance.now();
    if (frame !== painted[0]) solvedAt = now;
    else if (store.isBehind && now - solvedAt < NEXT_SOLUTION_MS) return store.notify();
    if (inputs.some((input, k) => input !== painted[k])) {
      paintFrame(overlay, viewport(), store.shown, store.scene, store.isStale);
    }
    painted = inputs;
    if (frame.key !== paintedKey && frame.solved) frames += 1;
    paintedKey = frame.key;
    Object.assign(surface.dataset, { solvedPoints: frame.solved, frames });
    if (!isCurrent) return;
    whenQuiet(plot, async (Plotly) => {
      const { data, layout } = themed(frame.figure, viewport().markScale);
      await Plotly.react(
        plot,
        data,
        { ...layout, width: side, height: side },
        { ...CONFIG, staticPlot: true },
      );
      drawn = { frame, look };
      store.notify();
    });
  };

  // The tip is for the point under the mouse or last tapped, or the one chosen by keyboard.
  let hovered = -1;
  const showTip = () => {
    const { problem, view } = store.scene;
    const index =
      hovered < 0 && surface.matches(":focus-visible") ? (view.selection ?? -1) : hovered;
    const point = store.gesture ? undefined : problem.points[index];
    setText(tip, point ? describe(index) : "");
    if (!point) return;
    const [x, y] = viewport().toPixel(point);
    const shift = `${(-100 * x) / side}% ${y < side / 3 ? "1.6rem" : "calc(-100% - 1.6rem)"}`;
    Object.assign(tip.style, { left: `${x}px`, top: `${y}px`, translate: shift });
  };

  store.subscribe(() => {
    if (!side) return;
    showFigure();
    showTip();
    showLegend(legend);
    surface.style.cursor = hovered >= 0 ? "grab" : hand.tool === "select" ? "default" : "crosshair";
    document.body.classList.toggle("svm-stale", store.isStale);
    document.body.classList.toggle("svm-ahead", store.isAheadOfPage);
  }, signal);

  listenToPointer(surface, viewport, (index) => {
    if (index !== hovered) store.notify();
    hovered = index;
  });
  surface.onblur = () => store.notify();
  listenToKeyboard(
    surface,
    viewport,
    ([x, y]) => (cursor.style.translate = `${x}px ${y}px`),
    signal,
  );
  // One of Streamlit's own buttons must not overtake edits that were made before it.
  const sendFirst = (/** @type {Event} */ { target }) => {
    if (!(target instanceof Element && target.closest(".svm-canvas"))) store.outbox.sendNow();
  };
  document.addEventListener("pointerdown", sendFirst, { signal, capture: true });
  const resizing = new ResizeObserver(([{ contentRect }]) => {
    side = contentRect.width;
    store.notify();
  });
  resizing.observe(surface);
  signal.addEventListener("abort", () => {
    resizing.disconnect();
    discard(plot);
  });
}
