/** The canvas as a picture for slides, with its legend. */

import { button, element } from "./dom.js";
import { loadPlotly } from "./plotly.js";
import { store } from "./store.js";
import { themed } from "./theme.js";

const SIDE = 600;
const LEGEND_WIDTH = 330;
const CAPTION_HEIGHT = 40;

/** @param {HTMLElement} parent */
export function mountExport(parent) {
  const buttons = ["svg", "png"].map((format) =>
    button(format.toUpperCase(), () => download(format)),
  );
  parent.append(element("div", { class: "svm-row svm-export" }, ...buttons));
}

/** @param {string} format */
async function download(format) {
  const { figure, status } = store.shown.frame;
  const { data, layout } = themed(figure, SIDE / 500);
  for (const trace of data) {
    trace.showlegend = Boolean(trace.name);
    if (trace.meta?.role === "halo") trace.name += ` (${trace.meta.indices.length})`;
  }
  const below = { xref: "paper", yref: "paper", x: 0, y: 0, xanchor: "left", yanchor: "top" };
  Object.assign(layout, {
    showlegend: true,
    legend: { x: 1.01, y: 0.5, yanchor: "middle" },
    margin: { l: 0, t: 0, r: LEGEND_WIDTH, b: CAPTION_HEIGHT },
    annotations: [{ text: status, showarrow: false, yshift: -6, ...below }],
  });
  const size = { width: SIDE + LEGEND_WIDTH, height: SIDE + CAPTION_HEIGHT };
  const options = { format, ...size, scale: format === "png" ? 2 : 1, filename: "svm-playground" };
  await (await loadPlotly()).downloadImage({ data, layout }, options);
}
