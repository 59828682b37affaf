/** Moving among the point editor's cells, as in a spreadsheet. None of it waits for Python. */

/** @param {Element | null | undefined} row */
const cellsOf = (row) => [...(row?.querySelectorAll("input") ?? [])];

/** @param {Event} event */
function place({ target }) {
  const row = target instanceof HTMLInputElement && target.closest(".svm-cells > *");
  return row ? { row, column: cellsOf(row).indexOf(target) } : null;
}

/** @param {HTMLElement} page */
export function listenToCellKeys(page) {
  /** Enter goes down, and back to the column in which a run of Tabs began. */
  let firstColumn = 0;
  let isTabbing = false;

  /** Python sends spare rows ahead of need, and each is shown once the one above is reached.
   * @param {FocusEvent} event */
  function onFocus(event) {
    const at = place(event);
    at?.row.nextElementSibling?.toggleAttribute("data-reached", true);
    if (at && !isTabbing) firstColumn = at.column;
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const at = place(event);
    if (!at || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    const { row, column } = at;
    const [above, own, below] = [row.previousElementSibling, row, row.nextElementSibling].map(
      cellsOf,
    );
    const isBlank = own.every(({ value }) => !value);
    const onward = own[column + 1] ?? (isBlank ? undefined : below[0]);
    const targets = event.shiftKey
      ? { Tab: own[column - 1] ?? above.at(-1), Enter: above[column] }
      : {
          Tab: onward,
          Enter: below[firstColumn],
          ArrowUp: above[column],
          ArrowDown: below[column],
        };
    const target = /** @type {Record<string, HTMLInputElement | undefined>} */ (targets)[event.key];
    if (target) {
      event.preventDefault();
      isTabbing = event.key === "Tab" && own.includes(target) && !event.shiftKey;
      target.focus();
      target.select();
      isTabbing = false;
    } else if (event.key === "Tab" && !event.shiftKey) {
      event.preventDefault(); // out of the grid, past the spare rows
      const next = row.closest("dialog")?.querySelector(".svm-actions button:enabled");
      /** @type {HTMLElement | null | undefined} */ (next)?.focus();
    }
  }

  page.addEventListener("focusin", onFocus);
  page.addEventListener("keydown", onKey);
}
