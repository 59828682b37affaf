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
    button(format.toUpperCase(), () => download(format, parent)),
  );
  parent.append(element("div", { class: "svm-row svm-export" }, ...buttons));
}

/** @param {string} format @param {HTMLElement} parent */
async function download(format, parent) {
  const { figure, status } = store.shown.frame;
  const { data, layout } = themed(figure, SIDE / 500);
  for (const trace of data) {
    trace.showlegend = Boolean(trace.name);
    if (trace.meta?.role === "halo") trace.name += ` (${trace.meta.indices.length})`;
  }
  const below = { xref: "paper", yref: "paper", x: 0, y: 0, xanchor: "left", yanchor: "top" };
  Object.assign(layout, {
    font: { ...layout.font, family: "Arial, sans-serif" }, // the page's font does not travel
    showlegend: true,
    legend: { x: 1.01, y: 0.5, yanchor: "middle" },
    margin: { l: 0, t: 0, r: LEGEND_WIDTH, b: CAPTION_HEIGHT },
    annotations: [{ text: status, showarrow: false, yshift: -6, ...below }],
  });
  const size = { width: SIDE + LEGEND_WIDTH, height: SIDE + CAPTION_HEIGHT };
  const options = { format, ...size, scale: format === "png" ? 2 : 1 };
  const href = await (await loadPlotly()).toImage({ data, layout }, options);
  // Inside the menu, since a click anywhere else would close it.
  const link = parent.appendChild(element("a", { href, download: `svm-playground.${format}` }));
  link.click();
  link.remove();
}
