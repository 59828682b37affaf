/** A view's figure, which may take a click, or turn in 3-D. */

import { classes, element, pixelIn, setProperties } from "./dom.js";
import { Sheet } from "./sheet.js";
import { store } from "./store.js";
import { listenToTurning } from "./turning.js";

/** @import {Widget} from "./blocks.js" */
/** @import {Picture, ClickTarget} from "./types.js" */

/** @param {Picture} block @returns {Widget<Picture>} */
export function picture(block) {
  const sheet = new Sheet();
  const node = element("div", { "data-testid": block.name }, sheet.node);
  const turns = () => Boolean(block.figure.layout.meta?.stage);
  let scene_id = 0;
  listenToTurning(node, turns);
  node.onclick = (event) => {
    const [{ geometry }, [left, top]] = [sheet, pixelIn(node, event)];
    if (!geometry || !block.spots.length) return;
    const distance = (/** @type {ClickTarget} */ { x, y }) =>
      Math.hypot(geometry.x(x) - left, y === null ? 0 : geometry.y(y) - top);
    store.commit(
      block.spots.reduce((a, b) => (distance(b) < distance(a) ? b : a)).command,
      scene_id,
    );
  };
  node.onkeydown = (event) => {
    if (block.spots.length !== 1 || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    node.click();
  };
  const update = (/** @type {Picture} */ next) => {
    [block, scene_id] = [next, store.frame.saved.scene_id];
    const { figure, spots, style, summary } = block;
    const more = turns() ? "turns" : spots.length ? "takes-clicks" : "";
    const role = spots.length === 1 ? "button" : "img";
    setProperties(node, { className: classes("picture", `${style} ${more}`), role });
    setProperties(node, { ariaLabel: summary, tabIndex: turns() || role === "button" ? 0 : -1 });
    sheet.show(figure);
  };
  return { node, update, remove: () => sheet.remove() };
}
