/** Icons as strokes on a 24×24 grid. */

/** @type {Record<string, string>} */
const PATHS = {
  positive: "M12 5a7 7 0 1 0 .01 0z",
  negative: "M6 6h12v12H6z",
  erase: "M9 19h11M4 14l9-9 7 7-7 7H9zM8.5 9.5l7 7",
  select: "M6 4l12 8-5.5 1.5L10 19z",
  flip: "M4 8h15l-3-3M20 16H5l3 3",
  probe: "M12 4v16M4 12h16",
  guess: "M5 19l1-4L16 5l3 3L9 18z",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  more: "M5 11a1 1 0 1 0 .01 0zM12 11a1 1 0 1 0 .01 0zM19 11a1 1 0 1 0 .01 0z",
  options: "M4 7h16M4 12h16M4 17h16",
  "zoom-in": "M10 4a6 6 0 1 0 .01 0zM15 15l5 5M7 10h6M10 7v6",
  "zoom-out": "M10 4a6 6 0 1 0 .01 0zM15 15l5 5M7 10h6",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  enlarge: "M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6",
  shrink: "M20 10h-6V4M14 10l6-6M4 14h6v6M10 14l-6 6",
  clear: "M5 7h14M9 7V4h6v3M7 7l1 13h8l1-13",
  pin: "M8 4h8M10 4v6l-3 4h10l-3-4V4M12 14v7",
  tick: "M5 13l4 5L19 6",
  close: "M6 6l12 12M18 6L6 18",
  back: "M14 6l-6 6 6 6",
  up: "M6 14l6-6 6 6",
  down: "M6 10l6 6 6-6",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
};

/** @param {string} name */
export function icon(name) {
  const holder = document.createElement("template");
  const attributes = `viewBox="0 0 24 24" class="svm-icon svm-icon-${name}" aria-hidden="true"`;
  holder.innerHTML = `<svg ${attributes}><path d="${PATHS[name]}"/></svg>`;
  return holder.content;
}
