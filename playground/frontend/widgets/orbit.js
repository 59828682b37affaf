/** Turns and zooms a 3-D view, by mouse, fingers or keys. The camera is part of the scene. */

import { setView } from "../core/commands.js";
import { wheelZooms } from "../core/dom.js";

/** @import {Context} from "../core/context.js" */
/** @import {Command} from "../types.js" */

const DEGREES_A_PIXEL = 0.4;
const WHEEL_PAUSE_MS = 200;
/** Degrees across and up, and a magnification. @type {Record<string, [number, number, number]>} */
const KEYS = {
  ...{ ArrowLeft: [5, 0, 1], ArrowRight: [-5, 0, 1], ArrowUp: [0, -5, 1], ArrowDown: [0, 5, 1] },
  ...{ "+": [0, 0, 1.1], "=": [0, 0, 1.1], "-": [0, 0, 1 / 1.1] },
};

/** @param {number} value @param {number} low @param {number} high */
const clamped = (value, low, high) => Number(Math.min(Math.max(value, low), high).toFixed(3));

/** @param {Context} context @param {HTMLElement} node @param {() => boolean} isActive */
export function listenToOrbit(context, node, isActive) {
  const { store } = context;
  /** @type {Map<number, [number, number]>} */ const down = new Map();
  /** @type {((command: Command) => void) | null} */ let preview = null;
  let timer = 0;

  /** @param {number} across @param {number} up @param {number} magnification */
  const turn = (across, up, magnification) => {
    preview ??= store.begin(() => (preview = null));
    const { azimuth, elevation, zoom } = store.scene.view.camera;
    const camera = {
      azimuth: clamped((azimuth + across) % 360, -360, 360),
      elevation: clamped(elevation + up, -90, 90),
      zoom: clamped(zoom * magnification, 0.2, 20),
    };
    preview(setView({ camera }));
  };
  const end = () => preview && down.size === 0 && store.release();
  const span = () => {
    const [[x0, y0], [x1, y1]] = down.values();
    return Math.hypot(x1 - x0, y1 - y0) || 1;
  };

  node.onpointerdown = (event) => {
    if (!isActive() || event.button !== 0) return;
    node.setPointerCapture(event.pointerId);
    down.set(event.pointerId, [event.clientX, event.clientY]);
  };
  node.onpointermove = ({ pointerId, clientX, clientY }) => {
    const from = down.get(pointerId);
    if (!from) return;
    const before = down.size > 1 ? span() : 0;
    down.set(pointerId, [clientX, clientY]);
    if (before) turn(0, 0, span() / before);
    else turn((from[0] - clientX) * DEGREES_A_PIXEL, (clientY - from[1]) * DEGREES_A_PIXEL, 1);
  };
  node.onpointerup = node.onpointercancel = ({ pointerId }) => down.delete(pointerId) && end();
  node.onwheel = (event) => {
    if (!isActive() || !wheelZooms(context, event)) return;
    event.preventDefault();
    turn(0, 0, Math.exp((-event.deltaY * (event.deltaMode ? 30 : 1)) / 600));
    clearTimeout(timer);
    timer = setTimeout(end, WHEEL_PAUSE_MS);
  };
  node.addEventListener("keydown", (event) => {
    if (!isActive() || !(event.key in KEYS) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    turn(...KEYS[event.key]);
  });
  node.onkeyup = node.onblur = end;
}
