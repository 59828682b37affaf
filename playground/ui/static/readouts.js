/** The words around the canvas: the legend, a point's numbers, the status line and notices. */

import { button, element, setChildren, setProperties, setText, short } from "./dom.js";
import { store } from "./store.js";
import { icon } from "./symbols.js";

/** @import {Remedy} from "./types.js" */

/** @param {HTMLElement} list */
export function showLegend(list) {
  const { legend, figure } = store.shown.frame;
  const classes = figure.data.filter((trace) => trace.meta?.role === "class");
  /** @type {Record<string, any>[]} */
  const entries = [
    ...legend,
    ...classes.map(({ marker }, k) => ({
      name: store.page.classNames[k],
      marker: { ...marker, size: 11, line: undefined },
    })),
  ];
  const theme = document.documentElement.hasAttribute("data-svm-dark");
  setChildren(list, [theme, entries.map(({ name }) => name)], () =>
    entries.map(({ name, marker, dash, condition, category }) =>
      element(
        "li",
        category ? { "data-category": category } : {},
        marker ? icon(marker) : element("i", { class: `svm-line svm-${dash ?? "none"}` }),
        element("b"),
        element("span", { class: "svm-name" }, name),
        element("span", { class: "svm-condition" }, condition ?? ""),
      ),
    ),
  );
  entries.forEach(({ count }, k) => setText(list.children[k].children[1], String(count ?? "")));
}

/** @param {number} index @returns {string} Lines that describe a point. */
export function describe(index) {
  const { points, labels } = store.scene.problem;
  const { results, frame } = store.page;
  const place = `(${points[index].map((value) => short(value, 6)).join(", ")})`;
  const heading = `Point ${index + 1} at ${place}, t = ${labels[index] > 0 ? "+1" : "−1"}`;
  if (!results.y || store.isAheadOfPage) return heading;
  const numbers = [results.y, results.lambda, results.xi].map((column) => short(column[index]));
  const name = frame.legend.find(({ category }) => category === results.category[index])?.name;
  return `${heading}\ny(x) = ${numbers[0]}, λ = ${numbers[1]}, ξ = ${numbers[2]}\n${name}`;
}

/** @param {HTMLElement} parent @param {AbortSignal} signal */
export function mountStatus(parent, signal) {
  const [facts, sentence, remedies] = [element("b"), element("span"), element("span")];
  const line = element("div", { class: "svm-status", role: "status", "data-testid": "status" });
  const notice = element("div", { class: "svm-notice", role: "alert" });
  line.append(facts, sentence, remedies);
  parent.append(line, notice);
  let dismissed = "";

  store.subscribe(() => {
    const { frame } = store.shown;
    setProperties(line, { ariaBusy: String(store.gesture !== null) });
    line.classList.toggle("svm-warning", frame.isWarning && !store.isStale);
    setText(facts, store.isStale ? "Solving… the faded boundary is out of date." : frame.status);
    setText(sentence, store.isStale ? "" : frame.sentence);
    const offered = store.isStale ? [] : frame.remedies;
    setChildren(remedies, offered, () => offered.map(remedyButton));

    const id = `${store.page.session} ${store.page.notice?.number}`;
    const told = id === dismissed ? null : store.page.notice;
    notice.classList.toggle("svm-warning", Boolean(told?.is_error));
    setChildren(notice, told && id, () => {
      if (!told) return [];
      const close = button("Close", () => {
        dismissed = id;
        store.notify();
      });
      return [
        element("span", {}, told.text),
        ...(told.remedy ? [remedyButton(told.remedy)] : []),
        close,
      ];
    });
  }, signal);
}

/** @param {Remedy} remedy */
const remedyButton = ([label, command]) => button(label, () => store.commit(command));
