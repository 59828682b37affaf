/** A view's figure, which may take a click, or turn in 3-D. */

import { classes, element, pixelIn, setAttributes } from "../core/dom.js";
import { FigureView } from "../render/figure.js";
import { listenToOrbit } from "./orbit.js";

/** @import {Context, Widget} from "../core/context.js" */
/** @import {Picture, ClickTarget} from "../types.js" */

/** @param {Context} context @param {Picture} block @returns {Widget<Picture>} */
export function figureBlock(context, block) {
  const [{ store }, view] = [context, new FigureView(context)];
  const node = element("div", { "data-testid": block.name }, view.node);
  const is3d = () => Boolean(block.figure.layout.meta?.stage);
  let scene_id = 0;
  listenToOrbit(context, node, is3d);
  node.onclick = (event) => {
    const [{ geometry }, [left, top]] = [view, pixelIn(node, event)];
    if (!geometry || !block.targets.length) return;
    const distance = (/** @type {ClickTarget} */ { x, y }) =>
      Math.hypot(geometry.x(x) - left, y === null ? 0 : geometry.y(y) - top);
    store.commit(
      block.targets.reduce((a, b) => (distance(b) < distance(a) ? b : a)).command,
      scene_id,
    );
  };
  node.onkeydown = (event) => {
    if (block.targets.length !== 1 || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    node.click();
  };
  const update = (/** @type {Picture} */ next) => {
    [block, scene_id] = [next, store.frame.saved.scene_id];
    const { figure, targets, style, summary } = block;
    const more = is3d() ? "turns" : targets.length ? "takes-clicks" : "";
    const role = targets.length === 1 ? "button" : "img";
    setAttributes(node, { class: classes("picture", `${style} ${more}`), role });
    setAttributes(node, { "aria-label": summary, tabindex: is3d() || role === "button" ? 0 : -1 });
    view.show(figure);
  };
  return { node, update, remove: () => view.remove() };
}
