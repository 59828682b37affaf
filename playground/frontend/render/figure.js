/** Shows a figure: painted on a 2-D canvas at once, and drawn by Plotly when the user is idle. */

import { element } from "../core/dom.js";
import { CanvasRenderer } from "./canvas_renderer.js";
import { Geometry } from "./geometry.js";
import { Hover } from "./hover.js";
import { projected } from "./project3d.js";
import { zoomOf } from "./theme.js";
import { withRoomForTicks } from "./ticks.js";

/** @import {Context} from "../core/context.js" */
/** @import {Figure} from "./geometry.js" */

export class FigureView {
  /** @type {Geometry | null} */ geometry = null;
  #plot = element("div", { "aria-hidden": "true" });
  #canvas = element("canvas", { "aria-hidden": "true" });
  node = element("div", { class: "svm-figure" }, this.#plot, this.#canvas);
  /** @type {Figure | null} */ #figure = null;
  /** What the picture on screen was made from. @type {unknown[]} */ #inputs = [];
  #hover = new Hover(this.node, this.#plot);
  #projections = new WeakMap();
  #size = { width: 0, height: 0, zoom: 1 };
  #context;
  #renderer;
  #usesPlotly;
  #observer = new ResizeObserver(([{ contentRect }]) => {
    const [width, height] = [contentRect.width, contentRect.height].map(Math.round);
    this.#size = { width, height, zoom: zoomOf(this.node) };
    if (this.#figure) this.show(this.#figure);
  });

  /** A thumbnail does without Plotly. @param {Context} context */
  constructor(context, { usesPlotly = true } = {}) {
    this.#context = context;
    this.#usesPlotly = usesPlotly;
    this.#renderer = new CanvasRenderer(this.#canvas, context.theme);
    this.#observer.observe(this.node);
  }

  /** @param {Figure} figure */
  show(figure) {
    this.#figure = figure;
    const [{ store, theme, plotly }, { width, height, zoom }] = [this.#context, this.#size];
    const camera = figure.layout.meta?.stage && store.scene.view.camera;
    const inputs = [figure, this.#size, theme.name, JSON.stringify(camera)];
    if (width < 10 || height < 10 || inputs.every((input, k) => input === this.#inputs[k])) return;
    this.#inputs = inputs;
    let flat = camera ? projected(figure, camera, width / height, this.#projections) : figure;
    const geometry = (this.geometry = new Geometry(flat, width, height, zoom));
    flat = withRoomForTicks(flat, geometry);
    this.#renderer.paint(flat, geometry);
    if (!this.#usesPlotly) return;
    this.node.classList.add("svm-painted");
    this.#hover.suspend();
    plotly.whenIdle(this.#plot, async (Plotly) => {
      if (!this.node.isConnected) return;
      const { data, layout } = Hover.configured(geometry.forPlotly(flat, theme), theme);
      await Plotly.react(this.#plot, data, layout, { staticPlot: true });
      if (this.#inputs !== inputs) return;
      this.node.classList.remove("svm-painted");
      this.#hover.resume(Plotly, flat, geometry);
    });
  }

  remove() {
    this.#observer.disconnect();
    this.#context.plotly.discard(this.#plot);
  }
}
