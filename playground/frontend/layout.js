/** Builds the page, and puts each part of a frame in its place. layout.css says where that is. */

import { buildCanvas } from "./canvas/canvas.js";
import { prefer, setView } from "./core/commands.js";
import { element, saveFile, setAttributes, setProperties } from "./core/dom.js";
import { loadMathsFont } from "./render/maths_font.js";
import { listenToCellKeys } from "./widgets/cell_navigation.js";
import { closeMenusFromOutside, markOverflow } from "./widgets/containers.js";
import { region } from "./widgets/region.js";

/** @import {Context} from "./core/context.js" */
/** @import {Store} from "./core/store.js" */

/** @param {Context} context */
export function buildLayout(context) {
  const { store, root } = context;
  /** @type {(() => void)[]} */ const removers = [];
  /** @param {string} name @param {Record<string, string>} attributes */
  const place = (name, attributes = {}) => {
    const made = region(context, element("div", { class: `svm-${name}`, ...attributes }));
    removers.push(made.remove);
    return made;
  };
  const ofScene = { "data-of-scene": "" }; // its buttons are for the scene that they were shown with
  const [header, toolbar, controls] = ["header", "toolbar", "controls"].map((name) => place(name));
  const [tabs, parts, dialog] = ["strip", "parts", "dialogs"].map((name) => place(name));
  const card = place("card", { "data-testid": "lesson", "aria-live": "polite" });
  const notices = place("notices", { role: "alert" });
  const [facts, legend] = [place("state", ofScene), place("legend", { role: "group" })];
  const view = place("view", { "data-testid": "view", tabindex: "0", ...ofScene });
  const trouble = element("p", { class: "svm-trouble" });
  const status = element("div", { role: "status", "data-testid": "status" }, trouble, facts.node);
  const viewButtons = place("view-buttons");
  const viewBar = element("div", { class: "svm-view-bar" }, parts.node, viewButtons.node);
  const pane = element("div", { class: "svm-pane", role: "tabpanel" }, viewBar, view.node);
  const views = element("div", { class: "svm-views" }, tabs.node, pane);
  const foot = element("div", { class: "svm-foot" }, status, legend.node);
  const side = element("div", { class: "svm-side" }, notices.node, card.node, controls.node, views);
  const canvas = buildCanvas(context);
  const page = element(
    "div",
    { class: "svm-page", tabindex: "-1" },
    ...(context.ownsWindow ? [element("h1", {}, "SVM playground")] : []),
    ...[header.node, toolbar.node, canvas.node, foot, side, dialog.node],
  );
  closeMenusFromOutside(context);
  listenToCellKeys(page);
  const applyPreferences = followPreferences(context);

  let [viewFrames, viewSolution, viewName, hasPainted] = [0, "", "", false];
  const update = () => {
    const { frame, isStale, isUnreachable } = store;
    const hadFocus = !context.ownsWindow && root.matches(":focus-within");
    applyPreferences();
    chooseLayout(context);
    holdHeight(foot, store.gesture !== null);
    canvas.update();
    header.update(frame.header);
    toolbar.update(frame.toolbar);
    controls.update(frame.controls);
    card.update(frame.card);
    tabs.update(frame.tabs.filter(({ kind }) => kind === "choice"));
    viewButtons.update(frame.tabs.filter(({ kind }) => kind !== "choice"));
    parts.update(frame.pane.switch);
    view.update(frame.pane.blocks);
    facts.update(frame.canvas.status);
    legend.update(frame.canvas.legend);
    notices.update(frame.notices);
    dialog.update(frame.dialog);
    saveDownload(store);
    // If the focused control has gone, the next key would reach the page around us.
    if (hadFocus && !root.matches(":focus-within")) page.focus({ preventScroll: true });
    // The font is large, so its download starts after the first paint.
    if (!hasPainted) setTimeout(() => loadMathsFont(context.carrier));
    hasPainted = true;

    if (frame.pane.solution && frame.pane.solution !== viewSolution) viewFrames += 1;
    if (frame.pane.name !== viewName) view.node.scrollTop = 0;
    [viewSolution, viewName] = [frame.pane.solution, frame.pane.name];
    const { strings } = frame;
    const openTab = tabs.node.querySelector("[aria-selected=true]");
    setProperties(view.node.dataset, { frames: String(viewFrames), view: viewName });
    setAttributes(pane, { "aria-label": openTab?.textContent });
    setAttributes(legend.node, { "aria-label": strings.legend });
    setAttributes(status, { "aria-busy": store.gesture !== null });
    const warning = isUnreachable ? strings.unreachable : isStale ? strings.solving : "";
    setProperties(trouble, { textContent: warning });
    setAttributes(page, { "data-settled": store.isAnswered && !frame.is_busy && !store.gesture });
    page.classList.toggle("svm-stale", isStale);
    page.classList.toggle("svm-unreachable", isUnreachable);
    if (!store.gesture) [view.node, foot, card.node].forEach(markOverflow);
  };
  const remove = () => [canvas.remove, ...removers].forEach((removePart) => removePart());
  return { node: page, update, remove };
}

/** Marks the root with what the style sheets choose a layout by. @param {Context} context */
function chooseLayout({ root, store: { frame, scene } }) {
  const hasView = frame.pane.name !== "";
  setAttributes(root, { "data-layout": frame.layout, "data-panel": scene.view.panel });
  root.classList.toggle("svm-in-lesson", frame.card.length > 0);
  root.classList.toggle("svm-enlarged", hasView && scene.view.enlarged);
  root.classList.toggle("svm-without-view", !hasView);
  root.classList.toggle("svm-without-switch", frame.pane.switch.length === 0);
}

/** Keeps an element's height through a gesture, so that a slider below it stays under the finger.
 * @param {HTMLElement} node @param {boolean} isHeld */
function holdHeight(node, isHeld) {
  const name = "--svm-held-height";
  if (!isHeld) node.style.removeProperty(name);
  else if (!node.style.getPropertyValue(name)) {
    node.style.setProperty(name, `${node.getBoundingClientRect().height}px`);
  }
}

/** Returns the function that applies the theme, the language and presentation mode.
 * @param {Context} context */
function followPreferences({ root, store, theme, signal, ownsWindow }) {
  const outermost = ownsWindow ? document.documentElement : root;
  const onFullscreenChange = () => {
    const hasLeft = store.preferences?.presenting && !outermost.matches(":fullscreen");
    if (!hasLeft) return;
    // Most browsers keep Escape for themselves in full screen, so this is all that we hear of it.
    const isEnlarged = root.matches(".svm-enlarged");
    store.commit(isEnlarged ? setView({ enlarged: false }) : prefer({ presenting: false }));
  };
  outermost.addEventListener("fullscreenchange", onFullscreenChange, { signal });

  return () => {
    const { language, menu, presenting, shows_hint } = store.preferences;
    theme.apply(store.preferences.theme);
    setProperties(outermost, { lang: language });
    root.classList.toggle("svm-menu-open", menu !== "");
    if (root.classList.contains("svm-presenting") !== presenting) {
      for (const node of [root, outermost]) node.classList.toggle("svm-presenting", presenting);
      // A browser may refuse, as after a reload. The page then fills its window all the same.
      if (presenting) enterFullScreen(outermost).catch(() => {});
      else if (document.fullscreenElement) document.exitFullscreen();
    }
    if (shows_hint && store.lastInputAt) store.enqueue(prefer({ shows_hint: false }));
  };
}

/** Chromium can pass Escape on to the page, which then leaves Enlarge and stays in full screen.
 * @param {HTMLElement} node */
async function enterFullScreen(node) {
  await node.requestFullscreen();
  await /** @type {any} */ (navigator).keyboard?.lock(["Escape"]);
}

/** @param {Store} store */
function saveDownload(store) {
  const { download } = store.frame;
  if (!download || store.commands.some(({ kind }) => kind === "downloaddone")) return;
  const bytes = Uint8Array.from(atob(download.data), (letter) => letter.charCodeAt(0));
  saveFile(download.name, new Blob([bytes], { type: download.mime }));
  store.enqueue({ kind: "downloaddone" });
}
