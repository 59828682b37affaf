/** Menus and dialogs: what opens over the page. */

import { region } from "./blocks.js";
import { setFace } from "./controls.js";
import { element, setProperties } from "./dom.js";
import { prefer, store } from "./store.js";

/** @import {Widget} from "./blocks.js" */
/** @import {Block, Menu} from "./types.js" */

const EDGE = 8; // pixels between a menu and the window's edge

/** @param {Menu} block @returns {Widget<Menu>} */
export function menu({ name }) {
  const opener = element("button", { type: "button", class: "svm-button svm-quiet" });
  const panel = region(element("div", { class: "svm-panel", role: "group" }));
  const node = element("div", { class: "svm-menu", "data-menu": name }, opener, panel.node);
  const isOpen = () => store.preferences.menu === name;
  opener.onclick = () => store.commit(prefer({ menu: isOpen() ? "" : name }));
  const update = (/** @type {Menu} */ { label, icon, blocks }) => {
    const isShown = isOpen() && blocks !== null;
    setFace(opener, label, icon);
    setProperties(opener, { ariaExpanded: String(isOpen()) });
    setProperties(panel.node, { hidden: !isShown, ariaLabel: label });
    panel.update(isShown ? blocks : []);
    if (!isShown) return;
    const { left, bottom } = opener.getBoundingClientRect();
    const furthest = document.documentElement.clientWidth - panel.node.offsetWidth - EDGE;
    const top = Math.max(EDGE, Math.min(bottom + 2, innerHeight - panel.node.offsetHeight - EDGE));
    const place = {
      left: `${Math.round(Math.min(left, furthest))}px`,
      top: `${Math.round(top)}px`,
    };
    setProperties(panel.node.style, place);
  };
  return { node, update, remove: panel.remove };
}

/** A press elsewhere closes the open menu, and on the canvas it does nothing more.
 * @param {HTMLElement} page */
export function closeMenusFromOutside(page) {
  const onPress = (/** @type {PointerEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    if (!store.preferences.menu || target.closest(".svm-menu")) return;
    store.commit(prefer({ menu: "" }));
    if (target.closest(".svm-surface")) event.stopPropagation();
  };
  page.addEventListener("pointerdown", onPress, { capture: true });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !store.preferences?.menu) return;
    /** @type {HTMLElement} */ (page.querySelector("[aria-expanded=true]"))?.focus();
    store.commit(prefer({ menu: "" }));
  });
}

/** It stays open until Python closes it, so a stray click loses nothing.
 * @returns {Widget<Block[]>} */
export function dialog() {
  const node = element("dialog");
  const inside = region(node);
  node.onclose = () => node.isConnected && store.commit({ kind: "close" });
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
