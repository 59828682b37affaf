/** A view's figure, with its own buttons. The 3-D lift also follows a gesture, as time allows. */

import { arrange, button, element } from "./dom.js";
import { CONFIG, discard, loadPlotly, whenQuiet } from "./plotly.js";
import { store } from "./store.js";
import { themed, zoom } from "./theme.js";
import { fieldControl } from "./widgets.js";

/** @import {Control, Figure} from "./types.js" */
/** @typedef {{name: string, figure: Figure, summary: string, controls: Control[]}} Content */

const LIFT_SHARE_OF_TIME = 0.05;
const WIDE_ENOUGH = 1.35;
const PLAY_MS = 300;

/** The user's camera, which outlives updates and visits to other tabs. @type {object | null} */
let camera = null;

/** @param {HTMLElement} parent @param {AbortSignal} signal @returns {(content: Content) => void} */
export function mountPlot(parent, signal) {
  /** @type {HTMLDivElement & {on?: Function, layout?: any}} */
  const plot = element("div", { class: "svm-layer" });
  const picture = element("div", { class: "svm-picture", role: "img" }, plot);
  const row = element("div", { class: "svm-row" });
  parent.append(element("div", { class: "svm-plot" }, picture, row));
  /** @type {Content} */ let content;
  /** @type {Map<string, {node: HTMLElement, update: () => void}>} */ const widgets = new Map();
  let [isListening, isPlaying, playTimer] = [false, false, 0];

  /** @param {any} Plotly @param {Figure} figure */
  const draw = async (Plotly, figure) => {
    const { data, layout } = themed(figure, zoom());
    const size = { width: picture.clientWidth, height: picture.clientHeight };
    if (layout.scene) {
      // Plotly scales a 3-D scene by its height alone, which would crop it on a narrow screen.
      const side = layout.scene.aspectratio.x * Math.min(1, size.width / size.height / WIDE_ENOUGH);
      layout.scene.aspectratio = { x: side, y: side, z: side };
      layout.scene.camera = camera ?? layout.scene.camera;
    }
    await Plotly.react(plot, data, { ...layout, ...size }, CONFIG);
    if (!isListening) listen();
  };

  const redraw = () =>
    whenQuiet(plot, async (Plotly) => {
      const drawing = content;
      await draw(Plotly, drawing.figure);
      picture.ariaBusy = String(drawing !== content);
    });

  const listen = () => {
    isListening = true;
    const keepCamera = (/** @type {any} */ change) => (camera = change["scene.camera"] ?? camera);
    plot.on?.("plotly_relayout", keepCamera);
    plot.on?.("plotly_relayouting", keepCamera);
    plot.on?.("plotly_click", (/** @type {any} */ { points }) => {
      const { pick } = content.figure;
      if (pick)
        store.commit({ kind: "configure", changes: { ...pick.with, [pick.field]: points[0].x } });
    });
  };

  /** @param {Control} control */
  const widgetFor = (control) => {
    if (control.field) return fieldControl(control);
    const current = () => content.controls.find(({ label }) => label === control.label) ?? control;
    const node = button(control.label, () => {
      if (control.kind === "camera") {
        camera = structuredClone(content.figure.cameras[control.camera]);
        redraw();
      } else if (control.kind === "play") {
        isPlaying = !isPlaying;
        play();
      } else {
        isPlaying = false;
        store.commit(current().command);
      }
      store.notify();
    });
    const update = () => {
      node.disabled = current().command === null;
      if (control.kind === "play") node.textContent = isPlaying ? "Pause" : "Play";
    };
    return { node, update };
  };

  /** Each step asks for the next, so playing never runs ahead of Python. */
  const play = () => {
    clearTimeout(playTimer);
    const command = content.controls.find(({ kind }) => kind === "play")?.command;
    isPlaying &&= Boolean(command);
    const step = () => isPlaying && (store.gesture ? play() : store.commit(command));
    if (isPlaying) playTimer = setTimeout(step, PLAY_MS);
  };

  const follower = liftFollower(async (figure) => draw(await loadPlotly(), figure));
  const resizing = new ResizeObserver(redraw);
  resizing.observe(picture);
  store.subscribe(() => widgets.forEach(({ update }) => update()), signal);
  signal.addEventListener("abort", () => {
    resizing.disconnect();
    clearTimeout(playTimer);
    discard(plot);
    if (store.liftFollower === follower) store.liftFollower = null;
  });

  return (next) => {
    content = next;
    picture.ariaLabel = content.summary;
    picture.ariaBusy = "true";
    picture.dataset.testid = content.name;
    if (content.name.endsWith("lift")) store.liftFollower = follower;
    const nodes = content.controls.map((control) => {
      const widget = widgets.get(control.label) ?? widgetFor(control);
      widgets.set(control.label, widget);
      return widget.node;
    });
    arrange(row, nodes);
    play();
    redraw();
    store.notify();
  };
}

/** Redraws during a gesture, and then rests for long enough that the canvas keeps most of the time.
 * @param {(figure: Figure) => Promise<void>} draw */
function liftFollower(draw) {
  let restUntil = 0;
  const isBending = () => "bend" in (store.gesture?.changes ?? {});
  return {
    wants() {
      const now = performance.now();
      if (now < restUntil && !isBending()) return false;
      restUntil = now + 1000; // until this one has been drawn and timed
      return true;
    },
    take(/** @type {Figure} */ figure) {
      requestAnimationFrame(async () => {
        const began = performance.now();
        await draw(figure);
        await new Promise(requestAnimationFrame); // the GPU's share shows only in the next frame
        restUntil = began + (performance.now() - began) / LIFT_SHARE_OF_TIME;
      });
    },
  };
}
