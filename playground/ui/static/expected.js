/** What the scene will be once Python has applied the commands that are still on their way.
 * Only as much of `edits.py` as the hand needs: where the points are, and the controls' values. */

/** @import {Command, Scene, Target} from "./types.js" */

const PROBLEM_KEEPERS = ["select", "look", "fit", "pin"];
const SESSION_COMMANDS = ["undo", "redo", "turn"];

/** @param {Command} command */
export const changesProblem = (command) => !PROBLEM_KEEPERS.includes(command.kind);

/** Whether only the session, which has the history, can say what it does. @param {Command} command */
export const needsSession = (command) => SESSION_COMMANDS.includes(command.kind);

/** @param {Scene} scene @param {Command} command @returns {Scene} */
export function after({ problem, view }, command) {
  let { points, labels, settings } = problem;
  const index = command.target ? find(points, command.target) : -1;
  if (command.kind === "add") {
    [points, labels] = [
      [...points, command.point],
      [...labels, command.label],
    ];
  } else if (command.kind === "clear") {
    [points, labels, view] = [[], [], { ...view, selection: null }];
  } else if (command.kind === "configure") {
    settings = { ...settings, ...command.changes };
  } else if (command.kind === "look") {
    view = { ...view, ...command.changes };
  } else if (command.kind === "select") {
    view = { ...view, selection: index < 0 ? null : index };
  } else if (command.kind === "move" && index >= 0) {
    [points, view] = [points.with(index, command.to), { ...view, selection: index }];
  } else if (command.kind === "flip" && index >= 0) {
    labels = labels.with(index, -labels[index]);
  } else if (command.kind === "erase" && index >= 0) {
    [points, labels] = [points.toSpliced(index, 1), labels.toSpliced(index, 1)];
    const was = view.selection ?? index;
    view = { ...view, selection: was === index ? null : was - Number(was > index) };
  }
  return { problem: { points, labels, settings }, view };
}

/** @param {Scene["problem"]["points"]} points @param {Target} target */
function find(points, { index, point: [x, y] }) {
  const matches = (/** @type {number[] | undefined} */ p) => p?.[0] === x && p[1] === y;
  return matches(points[index]) ? index : points.findIndex(matches);
}
