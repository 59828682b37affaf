/** Predicts what Python will make of a command, so that the page shows an edit without waiting. */

/** @import {Command, Preferences, Scene, Target} from "../types.js" */
/** @typedef {{scene: Scene, preferences: Preferences}} State */

const PROBLEM_CHANGERS =
  "add move flip erase clear swap vary configure setpenalty typednumber undo redo loadpreset";

/** @param {Command} command */
export const changesProblem = ({ kind }) => PROBLEM_CHANGERS.split(" ").includes(kind);

/** Whether its preview needs no Python: the browser projects a 3-D view itself. @param {Command} command */
export const isLocal = (command) => command.kind === "look" && "camera" in command.changes;

/** @param {State} state @param {Command} command @returns {State} */
export function after({ scene, preferences }, command) {
  if (command.kind === "prefer") return { scene, preferences: changed(preferences, command) };
  let { points, labels, settings } = scene.problem;
  let { view } = scene;
  const index = "target" in command && command.target ? find(points, command.target) : -1;
  if (command.kind === "add") {
    points = [...points, command.point];
    labels = [...labels, command.label];
  } else if (command.kind === "clear") {
    [points, labels, view] = [[], [], { ...view, selection: null }];
  } else if (command.kind === "configure") {
    settings = changed(settings, command);
  } else if (command.kind === "look") {
    view = changed(view, command);
  } else if (command.kind === "select") {
    view = { ...view, selection: index < 0 ? null : index };
  } else if (command.kind === "move" && index >= 0) {
    [points, view] = [points.with(index, command.to), { ...view, selection: index }];
  } else if (command.kind === "flip" && index >= 0) {
    labels = labels.with(index, labels[index] > 0 ? -1 : 1);
  } else if (command.kind === "erase" && index >= 0) {
    [points, labels] = [points.toSpliced(index, 1), labels.toSpliced(index, 1)];
    const was = view.selection ?? index;
    view = { ...view, selection: was === index ? null : was - Number(was > index) };
  }
  return { scene: { problem: { points, labels, settings }, view }, preferences };
}

/** @template T @param {T} record @param {{changes: object}} command @returns {T} */
const changed = (record, { changes }) => ({ ...record, ...changes });

/** The index of a command's point, which an earlier command may have changed.
 * @param {Scene["problem"]["points"]} points @param {Target} target */
function find(points, { index, point: [x, y] }) {
  const matches = (/** @type {number[] | undefined} */ p) => p?.[0] === x && p[1] === y;
  return matches(points[index]) ? index : points.findIndex(matches);
}
