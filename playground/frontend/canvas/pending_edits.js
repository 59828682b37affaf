/** Draws the edits that Python has not answered yet on the last figure that it sent. */

/** @import {Figure, Trace} from "../render/geometry.js" */
/** @import {Problem, Scene} from "../types.js" */

const STALE_OPACITY = 0.25;

/** A trace with its points where the problem has them.
 * @param {Trace} trace @param {number[]} indices @param {Problem} problem */
const placed = (trace, indices, { points }) => ({
  ...trace,
  x: indices.map((i) => points[i][0]),
  y: indices.map((i) => points[i][1]),
});

export class PendingEdits {
  /** Each class's unselected points, by label. A drag moves none of them, and the renderer keeps
   * a picture of a trace that stays the same object. @type {Record<number, Trace>} */
  #unselected = {};

  /** @param {Figure} figure @param {Scene} scene @param {boolean} isStale @returns {Figure} */
  drawnOn({ data, layout }, { problem, view }, isStale) {
    /** @type {Trace[]} */
    const classes = data.filter((/** @type {Trace} */ trace) => trace.meta?.role === "class");
    const drawn = classes.reduce((count, trace) => count + trace.x.length, 0);
    const traces = data.flatMap((/** @type {Trace} */ trace) => {
      const { role, indices, label } = trace.meta ?? {};
      if (role === "class") return this.#classTraces(trace, label, problem, view.selection);
      const fades = isStale && (role === "solution" || role === "ring");
      const shown = fades ? { ...trace, opacity: STALE_OPACITY } : trace;
      return indices && drawn === problem.points.length ? placed(shown, indices, problem) : shown;
    });
    const { x, y, half_width: across, half_height: up } = view.window;
    const xaxis = { ...layout.xaxis, range: [x - across, x + across] };
    const yaxis = { ...layout.yaxis, range: [y - up, y + up], scaleratio: across / up };
    return { data: traces, layout: { ...layout, xaxis, yaxis } };
  }

  /** @param {Trace} trace @param {number} label @param {Problem} problem @param {number | null} selection */
  #classTraces(trace, label, problem, selection) {
    const own = [...problem.labels.keys()].filter((i) => problem.labels[i] === label);
    const [others, chosen] = [false, true].map((isChosen) =>
      own.filter((i) => (i === selection) === isChosen),
    );
    const [now, was] = [placed(trace, others, problem), this.#unselected[label]];
    const isSame =
      was?.marker.size === trace.marker.size &&
      was.x.length === now.x.length &&
      now.x.every((x, k) => x === was.x[k] && now.y[k] === was.y[k]);
    if (!isSame) this.#unselected[label] = now;
    return [this.#unselected[label], placed(trace, chosen, problem)];
  }
}
