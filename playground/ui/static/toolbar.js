/** The buttons beside the canvas. */

import { button, element, setProperties } from "./dom.js";
import { SHORTCUTS } from "./keyboard.js";
import { store } from "./store.js";
import { choose, hand, look, zoomBy } from "./tools.js";

/** @import {Viewport} from "./viewport.js" */
/** @typedef {{text: string, title: string, action: () => void, pressed?: () => boolean, enabled?: () => boolean}} Item */

/** @param {() => Viewport} viewport @param {AbortSignal} signal */
export function toolbar(viewport, signal) {
  const keys = shortcutList();
  /** @param {import("./tools.js").Tool} name @param {string} text @param {string} title @returns {Item} */
  const tool = (name, text, title) => ({
    text,
    title,
    action: () => choose(name),
    pressed: () => hand.tool === name,
  });
  /** @param {string} kind @param {string} text @param {string} title @returns {Item} */
  const command = (kind, text, title) => ({ text, title, action: () => store.commit({ kind }) });
  /** @param {string} field @param {string} text @param {string} title @returns {Item} */
  const option = (field, text, title) => ({
    text,
    title,
    action: () => store.commit(look({ [field]: !store.scene.view[field] })),
    pressed: () => store.scene.view[field],
  });

  /** @type {Item[]} */
  const items = [
    tool("positive", "+1", "Place points of class +1"),
    tool("negative", "−1", "Place points of class −1"),
    tool("select", "Select", "Select a point without adding any"),
    tool("flip", "Flip", "Click a point to change its class"),
    tool("erase", "Erase", "Click a point to erase it"),
    tool("probe", "Probe", "Place an unlabelled x, and see how y(x) adds up"),
    {
      ...command("undo", "Undo", "Ctrl+Z"),
      enabled: () => store.page.canUndo || store.isAheadOfPage,
    },
    {
      ...command("redo", "Redo", "Ctrl+Y"),
      enabled: () => store.page.canRedo || store.isAheadOfPage,
    },
    { text: "Zoom in", title: "Or use the wheel, or pinch", action: () => zoomBy(viewport(), 1.5) },
    {
      text: "Zoom out",
      title: "Drag empty space to pan",
      action: () => zoomBy(viewport(), 1 / 1.5),
    },
    command("fit", "Fit", "Fit the axes to the data"),
    command("clear", "Clear", "Erase all the points"),
    option("snap", "Snap", "Snap points to the grid"),
    {
      ...option("slack_segments", "Slack", "Join each violator to its margin (linear kernel)"),
      enabled: () => store.scene.problem.settings.kernel === "linear",
    },
    {
      ...command("pin", "Pin", "Keep a ghost of this boundary, to compare with"),
      pressed: () => store.scene.view.pinned !== null,
      enabled: () => store.scene.view.pinned !== null || store.shown.frame.solved > 0,
    },
    { text: "Help", title: "Gestures and keyboard shortcuts", action: () => keys.showModal() },
  ];
  const buttons = items.map(({ text, title, action }) => button(text, action, { title }));
  buttons[0].classList.add("svm-positive");
  buttons[1].classList.add("svm-negative");

  store.subscribe(() => {
    items.forEach(({ pressed, enabled }, k) => {
      const ariaPressed = pressed ? String(pressed()) : null;
      setProperties(buttons[k], { ariaPressed, disabled: enabled ? !enabled() : false });
    });
  }, signal);
  return element(
    "div",
    { class: "svm-toolbar", role: "group", "aria-label": "Tools" },
    ...buttons,
    keys,
  );
}

function shortcutList() {
  const rows = SHORTCUTS.map(([keys, what]) =>
    element("tr", {}, element("th", { scope: "row" }, keys), element("td", {}, what)),
  );
  const dialog = element(
    "dialog",
    { class: "svm-help", "aria-label": "Gestures and keyboard shortcuts" },
    element(
      "p",
      {},
      "Click to place a point, and drag a point to move it. Drag empty space to pan; use the wheel or pinch to zoom. Hover over or tap a point for its numbers.",
    ),
    element(
      "p",
      {},
      "Probe places an unlabelled x and shows how y(x) adds up. Pin keeps a ghost of the boundary, to compare with. Snap rounds points to the grid. Slack joins each violator to its margin, under the linear kernel.",
    ),
    element("p", {}, "Click the canvas or Tab to it, and these keys work:"),
    element("table", {}, element("tbody", {}, ...rows)),
    button("Close", () => dialog.close()),
  );
  return dialog;
}
