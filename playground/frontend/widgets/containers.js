/** The blocks that hold other blocks: groups, dialogs and menus. */

import { prefer } from "../core/commands.js";
import { classes, element, setAttributes, setProperties } from "../core/dom.js";
import { setLabel } from "./controls.js";
import { region } from "./region.js";

/** @import {Context, Widget} from "../core/context.js" */
/** @import {Block, Group, Menu} from "../types.js" */

const EDGE = 8; // pixels between a menu and the playground's edge
const UNSEEN_PIXELS = 12; // less than this holds only padding

/** @param {Context} context @param {Group} block @returns {Widget<Group>} */
export function group(context, { is_dialog }) {
  const inside = is_dialog ? dialog(context) : region(context, element("div"));
  let hasScrolled = false;
  const update = (/** @type {Group} */ block) => {
    const { blocks, label, style, is_outdated, scrolls_into_view } = block;
    if (scrolls_into_view && !hasScrolled) queueMicrotask(() => scrollTo(context, inside.node));
    hasScrolled = scrolls_into_view;
    setAttributes(inside.node, {
      class: classes("group", is_outdated ? `${style} behind` : style),
      role: label && !is_dialog ? "group" : null,
      "aria-label": label || null,
    });
    inside.update(blocks);
  };
  return { ...inside, update };
}

/** Shows all of an element, or its start if it is too tall. Unlike `scrollIntoView`, this leaves
 * the page around the playground where it is. @param {Context} context @param {Element} node */
function scrollTo({ root }, node) {
  for (let box = node.parentElement; box && box !== root; box = box.parentElement) {
    const [inner, outer] = [node.getBoundingClientRect(), box.getBoundingClientRect()];
    if (getComputedStyle(box).overflowY !== "auto") continue;
    box.scrollTop += Math.min(inner.top - outer.top, Math.max(inner.bottom - outer.bottom, 0));
  }
}

/** Marks an element that scrolls for as long as it has more below. @param {HTMLElement} node */
export function markOverflow(node) {
  const hiddenBelow = node.scrollHeight - node.clientHeight - node.scrollTop;
  node.toggleAttribute("data-has-more", hiddenBelow > UNSEEN_PIXELS);
  node.onscroll ??= () => markOverflow(node);
}

/** It stays open until Python closes it, so a stray click loses nothing.
 * @param {Context} context @returns {Widget<Block[]>} */
function dialog(context) {
  const node = element("dialog");
  const inside = region(context, node);
  node.onclose = () => node.isConnected && context.store.commit({ kind: "close" });
  let hasOpened = false;
  const update = (/** @type {Block[]} */ blocks) => {
    inside.update(blocks);
    if (hasOpened) return;
    node.showModal();
    node.querySelector("textarea")?.focus();
    hasOpened = true;
  };
  return { ...inside, update };
}

/** @param {Context} context @param {Menu} block @returns {Widget<Menu>} */
export function menu(context, { name }) {
  const { store, root } = context;
  const opener = element("button", { type: "button", class: "svm-button svm-quiet" });
  const panel = region(context, element("div", { class: "svm-panel", role: "group" }));
  const node = element("div", { class: "svm-menu", "data-menu": name }, opener, panel.node);
  const isOpen = () => store.preferences.menu === name;
  opener.onclick = () => store.commit(prefer({ menu: isOpen() ? "" : name }));
  const update = (/** @type {Menu} */ { label, icon, blocks }) => {
    const isShown = isOpen() && blocks !== null;
    setLabel(opener, label, icon);
    setAttributes(opener, { "aria-expanded": isOpen() });
    setAttributes(panel.node, { hidden: isShown ? null : "", "aria-label": label });
    panel.update(isShown ? blocks : []);
    if (!isShown) return;
    markOverflow(panel.node);
    const [bounds, anchor] = [root.getBoundingClientRect(), opener.getBoundingClientRect()];
    const left = Math.min(anchor.left, bounds.right - panel.node.offsetWidth - EDGE) - bounds.left;
    const top = Math.min(anchor.bottom + 2, bounds.bottom - panel.node.offsetHeight - EDGE);
    setProperties(panel.node.style, {
      left: `${Math.round(Math.max(0, left))}px`,
      top: `${Math.round(Math.max(EDGE, top - bounds.top))}px`,
    });
  };
  return { node, update, remove: panel.remove };
}

/** A press elsewhere closes the open menu, and on the canvas it does nothing more.
 * @param {Context} context */
export function closeMenusFromOutside({ root, store, signal }) {
  const onPress = (/** @type {PointerEvent} */ event) => {
    const target = /** @type {Element} */ (event.composedPath()[0]);
    const isWithin = (/** @type {string} */ part) => root.contains(target.closest(part));
    if (!store.preferences?.menu || isWithin(".svm-menu")) return;
    store.commit(prefer({ menu: "" }));
    if (isWithin(".svm-surface")) event.stopPropagation();
  };
  document.addEventListener("pointerdown", onPress, { capture: true, signal });
}
