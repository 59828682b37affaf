/** What keeps the page from being read at a glance: parts that are cut off or too small, and
 * labels that overlap. It is run in the page, and returns one sentence for each fault. */
({ minPicture, minCanvas }) => {
  const faults = [];
  const all = (selector, within = document) =>
    [...within.querySelectorAll(selector)].filter((node) => node.getBoundingClientRect().width > 0);
  const name = (node) => node.dataset.testid ?? node.textContent.slice(0, 40);

  /** How many pixels of the node lie outside the window, or outside a box that clips it. */
  const cutOff = (node) => {
    const own = node.getBoundingClientRect();
    const boxes = [{ top: 0, left: 0, bottom: innerHeight, right: innerWidth }];
    for (let box = node.parentElement; !box.matches(".svm-root"); box = box.parentElement) {
      if (getComputedStyle(box).overflowY !== "visible") boxes.push(box.getBoundingClientRect());
    }
    const beyond = ({ top, left, bottom, right }) =>
      Math.max(top - own.top, left - own.left, own.bottom - bottom, own.right - right);
    return Math.max(...boxes.map(beyond));
  };

  const [canvas] = all("[data-testid=canvas]");
  const pictures = all(".svm-view .svm-picture");
  const parts = all(".svm-card :is(.svm-text, button), .svm-view .svm-matrix, .svm-controls input");
  for (const node of [canvas, ...pictures, ...parts]) {
    if (cutOff(node) > 2) faults.push(`${name(node)} is cut off by ${Math.round(cutOff(node))} px`);
  }

  const side = (node) => Math.min(node.offsetWidth, node.offsetHeight);
  if (side(canvas) < minCanvas) faults.push(`the canvas has only ${side(canvas)} px`);
  for (const picture of all(".svm-view .svm-picture:not(.svm-gauge)")) {
    if (side(picture) >= minPicture) continue;
    faults.push(`${name(picture)} has only ${side(picture)} px`);
  }

  // A text's box is taller than its letters, so only the middle of its height counts.
  const inked = (node) => {
    const { left, right, top, bottom, height } = node.getBoundingClientRect();
    return { left: left + 1, right: right - 1, top: top + height / 5, bottom: bottom - height / 5 };
  };
  for (const figure of [canvas, ...pictures]) {
    const labels = all("svg text", figure).filter((node) => node.textContent.trim());
    const frame = figure.getBoundingClientRect();
    labels.forEach((first, k) => {
      const { left, right } = inked(first);
      if (left < frame.left - 1 || right > frame.right + 1) {
        faults.push(`in ${name(figure)}, "${name(first)}" is cut off`);
      }
      for (const second of labels.slice(k + 1)) {
        const [a, b] = [inked(first), inked(second)];
        if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom) {
          faults.push(`in ${name(figure)}, "${name(first)}" overlaps "${name(second)}"`);
        }
      }
    });
  }
  return faults;
};
