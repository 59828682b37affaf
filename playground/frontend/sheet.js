/** Shows a figure: painted at once, and drawn by Plotly when the hand rests. */

import { element } from "./dom.js";
import { Geometry } from "./geometry.js";
import { paintFigure } from "./painter.js";
import { discard, whenQuiet } from "./plotly.js";
import { projected } from "./space.js";
import { store } from "./store.js";
import { themeName, zoom } from "./theme.js";

/** @import {Figure} from "./geometry.js" */

export class Sheet {
  /** @type {Geometry | null} */ geometry = null;
  #plot = element("div", { "aria-hidden": "true" });
  #overlay = element("canvas", { "aria-hidden": "true" });
  node = element("div", { class: "svm-sheet" }, this.#plot, this.#overlay);
  /** @type {Figure | null} */ #figure = null;
  /** @type {unknown[]} */ #painted = [];
  #size = { width: 0, height: 0, zoom: 1 };
  #isSketch;
  #resizing = new ResizeObserver(([{ contentRect }]) => {
    const [width, height] = [contentRect.width, contentRect.height].map(Math.round);
    this.#size = { width, height, zoom: zoom() };
    if (this.#figure) this.show(this.#figure);
  });

  /** A sketch, such as a thumbnail, is only ever painted. */
  constructor({ isSketch = false } = {}) {
    this.#isSketch = isSketch;
    this.#resizing.observe(this.node);
  }

  /** @param {Figure} figure */
  show(figure) {
    this.#figure = figure;
    const { width, height, zoom } = this.#size;
    const camera = figure.layout.meta?.stage && store.scene.view.camera;
    const inputs = [figure, this.#size, themeName(), JSON.stringify(camera)];
    if (width < 10 || height < 10 || inputs.every((input, k) => input === this.#painted[k])) return;
    this.#painted = inputs;
    const flat = camera ? projected(figure, camera, width / height) : figure;
    const geometry = (this.geometry = new Geometry(flat, width, height, zoom));
    paintFigure(this.#overlay, flat, geometry);
    if (this.#isSketch) return;
    this.node.classList.add("svm-painted");
    whenQuiet(this.#plot, async (Plotly) => {
      const { data, layout } = geometry.forPlotly(flat);
      await Plotly.react(this.#plot, data, layout, { staticPlot: true });
      if (this.#painted === inputs) this.node.classList.remove("svm-painted");
    });
  }

  remove() {
    this.#resizing.disconnect();
    discard(this.#plot);
  }
}
