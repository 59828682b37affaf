/** Shows Plotly's label for the value nearest to a mouse or a tap, on a chart that is at rest.
 *
 * A trace takes part by having `hovertext`. The plot stays static and we pass the pointer on,
 * so that Plotly neither takes a chart's clicks nor stops a finger from scrolling.
 */

import { pixelIn } from "../core/dom.js";

/** @import {Figure, Geometry, Trace} from "./geometry.js" */
/** @import {Theme} from "./theme.js" */

export class Hover {
  /** Where the pointer is on the figure. @type {[number, number] | null} */ #pixel = null;
  /** Set while the plot is up to date. @type {{Plotly: any, geometry: Geometry} | null} */
  #drawn = null;
  #plot;

  /** @param {HTMLElement} node That holds the plot. @param {HTMLElement} plot */
  constructor(node, plot) {
    this.#plot = plot;
    const follow = (/** @type {MouseEvent} */ event) => this.#showAt(pixelIn(node, event));
    node.onpointermove = (event) => event.pointerType === "touch" || follow(event);
    node.onclick = follow;
    // After a tap the browser fires mouse events, and this one at the next tap elsewhere.
    node.onmouseleave = () => this.#showAt(null);
  }

  /** Adds the settings for hovering to a figure that Plotly is about to draw.
   * @param {Figure} figure @param {Theme} theme @returns {Figure} */
  static configured({ data, layout }, theme) {
    const [ink, paper] = [theme.color("var(--svm-ink)"), theme.color("var(--svm-paper)")];
    const hoverlabel = { bgcolor: ink, bordercolor: ink, font: { ...layout.font, color: paper } };
    const withInfo = (/** @type {Trace} */ trace) => ({
      ...trace,
      hoverinfo: trace.hovertext ? "text" : "skip",
    });
    return {
      data: data.map(withInfo),
      layout: { hovermode: "closest", hoverdistance: -1, hoverlabel, ...layout },
    };
  }

  /** The plot is about to change, so its values are out of date. */
  suspend() {
    this.#drawn = null;
  }

  /** @param {any} Plotly @param {Figure} figure @param {Geometry} geometry */
  resume(Plotly, { data }, geometry) {
    if (!data.some((/** @type {Trace} */ trace) => trace.hovertext)) return;
    this.#drawn = { Plotly, geometry };
    this.#showAt(this.#pixel);
  }

  /** @param {[number, number] | null} pixel */
  #showAt(pixel) {
    this.#pixel = pixel;
    if (!this.#drawn) return;
    const { Plotly, geometry } = this.#drawn;
    if (!pixel) return Plotly.Fx.unhover(this.#plot);
    const within = (/** @type {number} */ at, /** @type {number} */ size) =>
      Math.min(Math.max(at, 1), size - 1);
    const xpx = within(pixel[0] - geometry.left, geometry.across);
    const ypx = within(pixel[1] - geometry.top, geometry.down);
    Plotly.Fx.hover(this.#plot, { xpx, ypx });
  }
}
