/** Puts each part of a frame in its place. The style sheets decide where those places are. */

import { region } from "./blocks.js";
import { buildCanvas } from "./canvas.js";
import { moveAmongCells } from "./cells.js";
import { element, saveFile, setProperties } from "./dom.js";
import { onPageKey } from "./keyboard.js";
import { closeMenusFromOutside } from "./overlays.js";
import { prefer, store } from "./store.js";
import { applyTheme } from "./theme.js";

/** @import {Frame} from "./types.js" */

/** @param {string} name @param {Record<string, string>} attributes */
const place = (name, attributes = {}) =>
  region(element("div", { class: `svm-${name}`, ...attributes }));

export function buildPage() {
  const ofScene = { "data-of-scene": "" };
  const [header, toolbar, controls] = ["header", "toolbar", "controls"].map((name) => place(name));
  const [tabs, parts, dialog] = ["strip", "parts", "dialogs"].map((name) => place(name));
  const card = place("card", { "data-testid": "lesson", "aria-live": "polite" });
  const notices = place("notices", { role: "alert" });
  const [facts, legend] = [place("state", ofScene), place("legend", { role: "group" })];
  const view = place("view", { "data-testid": "view", tabindex: "0", ...ofScene });
  const trouble = element("p", { class: "svm-trouble" });
  const status = element("div", { role: "status", "data-testid": "status" }, trouble, facts.node);
  const pane = element("div", { class: "svm-pane", role: "tabpanel" }, parts.node, view.node);
  const canvas = buildCanvas();
  const page = element(
    "div",
    { class: "svm-page" },
    ...[element("h1", {}, "SVM playground"), header.node, toolbar.node, canvas.node],
    element("div", { class: "svm-foot" }, status, legend.node),
    element("div", { class: "svm-side" }, notices.node, card.node, controls.node, tabs.node, pane),
    dialog.node,
  );
  closeMenusFromOutside(page);
  moveAmongCells(page);
  document.addEventListener("keydown", onPageKey, { capture: true });
  document.addEventListener("fullscreenchange", () => {
    const hasLeft = store.preferences.presenting && !document.fullscreenElement;
    if (hasLeft) store.commit(prefer({ presenting: false }));
  });

  let [frames, painted, opened] = [0, "", ""];
  store.subscribe(() => {
    const { frame, isStale, isUnreachable } = store;
    applyPreferences();
    canvas.update();
    header.update(frame.header);
    toolbar.update(frame.toolbar);
    controls.update(frame.controls);
    card.update(frame.card);
    tabs.update(frame.tabs);
    parts.update(frame.pane.switch);
    view.update(frame.pane.blocks);
    facts.update(frame.board.status);
    legend.update(frame.board.legend);
    notices.update(frame.notices);
    dialog.update(frame.dialog);
    saveDownload(frame);

    if (frame.pane.solution && frame.pane.solution !== painted) frames += 1;
    painted = frame.pane.solution;
    if (frame.pane.name !== opened) view.node.scrollTop = 0;
    opened = frame.pane.name;
    const { words } = frame;
    const isSettled = store.answered >= store.revision && !frame.is_busy && !store.gesture;
    setProperties(view.node.dataset, { frames: String(frames), view: opened });
    setProperties(pane, {
      ariaLabel: tabs.node.querySelector("[aria-selected=true]")?.textContent,
    });
    setProperties(legend.node, { ariaLabel: words.legend });
    setProperties(status, { ariaBusy: String(store.gesture !== null) });
    const said = isUnreachable ? words.unreachable : isStale ? words.solving : "";
    setProperties(trouble, { textContent: said });
    setProperties(page.dataset, { settled: String(isSettled) });
    page.classList.toggle("svm-stale", isStale);
    page.classList.toggle("svm-unreachable", isUnreachable);
  });
  return page;
}

function applyPreferences() {
  const { language, presenting, shows_hint, theme } = store.preferences;
  const root = document.documentElement;
  applyTheme(theme);
  setProperties(root, { lang: language });
  root.classList.toggle("svm-in-lesson", store.frame.card.length > 0);
  if (root.classList.contains("svm-presenting") !== presenting) {
    root.classList.toggle("svm-presenting", presenting);
    // A browser may refuse, as after a reload. The page then fills its window all the same.
    if (presenting) root.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  }
  if (shows_hint && store.lastInputAt) store.enqueue(prefer({ shows_hint: false }));
}

/** @param {Frame} frame */
function saveDownload({ download }) {
  if (!download || store.commands.some(({ kind }) => kind === "downloaddone")) return;
  const bytes = Uint8Array.from(atob(download.data), (letter) => letter.charCodeAt(0));
  saveFile(download.name, new Blob([bytes], { type: download.mime }));
  store.enqueue({ kind: "downloaddone" });
}
