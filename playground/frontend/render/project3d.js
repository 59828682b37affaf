/** Projects a 3-D figure through the scene's camera, which is orthographic. The result is an
 * ordinary 2-D figure, so it needs no WebGL and its marks are the canvas's. */

/** @import {Figure, Trace} from "./geometry.js" */
/** @import {Camera} from "../types.js" */

/**
 * @param {Figure} figure @param {Camera} camera @param {number} aspect
 * @param {WeakMap<Trace, [string, Trace[]]>} cache Most traces are the same from frame to frame.
 * @returns {Figure}
 */
export function projected({ data, layout }, { azimuth, elevation, zoom }, aspect, cache) {
  const { center, frame, height } = layout.meta.stage;
  const [a, e] = [azimuth, elevation].map((degrees) => (degrees * Math.PI) / 180);
  const screenAxes = [
    [-Math.sin(a), Math.cos(a), 0],
    [-Math.cos(a) * Math.sin(e), -Math.sin(a) * Math.sin(e), Math.cos(e)],
  ];
  const [right, up] = screenAxes.map(([p, q, r]) =>
    [0, 1, 2].map((k) => p * frame[0][k] + q * frame[1][k] + r * frame[2][k]),
  );
  const key = String([right, up, center]);
  /** @param {Trace} trace @param {number[]} direction @returns {(number | null)[]} */
  const along = ({ x, y, z }, [p, q, r]) =>
    x.map((/** @type {number | null} */ value, /** @type {number} */ k) =>
      value === null || y[k] === null || z[k] === null
        ? null
        : p * (value - center[0]) + q * (y[k] - center[1]) + r * (z[k] - center[2]),
    );
  const flat = data.flatMap((/** @type {Trace} */ trace) => {
    if (cache.get(trace)?.[0] !== key) {
      const { z, ...rest } = trace;
      const seen = { ...rest, type: "scatter", x: along(trace, right), y: along(trace, up) };
      cache.set(trace, [key, trace.type === "mesh3d" ? faces(seen) : [seen]]);
    }
    return cache.get(trace)?.[1];
  });
  // Seen from above, a horizontal plane is as tall on screen as it is wide.
  const needed = Math.max(height, Math.abs(Math.sin(e)), 1 / aspect) / zoom;
  const axis = (/** @type {number} */ half) => ({ range: [-half, half], visible: false });
  return { data: flat, layout: { ...layout, xaxis: axis(needed * aspect), yaxis: axis(needed) } };
}

/** One area for the triangles that face away, and one for the rest, so that overlaps add up.
 * @param {Trace} mesh @returns {Trace[]} */
function faces({ x, y, i, j, k, color, opacity, name }) {
  const style = { type: "scatter", mode: "none", fill: "toself", fillcolor: color, opacity, name };
  /** @type {Trace[]} */ const sides = [0, 1].map(() => ({ ...style, x: [], y: [] }));
  i.forEach((/** @type {number} */ a, /** @type {number} */ n) => {
    const [b, c] = [j[n], k[n]];
    const side = sides[Number((x[b] - x[a]) * (y[c] - y[a]) > (x[c] - x[a]) * (y[b] - y[a]))];
    side.x.push(x[a], x[b], x[c], null);
    side.y.push(y[a], y[b], y[c], null);
  });
  return sides;
}
