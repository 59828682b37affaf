/** Predicts what Python will make of a command, so that the page shows an edit without waiting. */

/** @import {Command, Preferences, SavedSession, Scene, Target, UndoStep, Window} from "../types.js" */
/**
 * @typedef {object} Prediction
 * @property {Scene} scene
 * @property {Preferences} preferences
 * @property {Step[]} past The nearest step is last, in both lists, as in session/history.py.
 * @property {Step[]} future
 */
/** @typedef {{scene: Scene, view_fields: string[]}} Step */

const PROBLEM_CHANGERS =
  "add move flip erase clear swap vary configure setpenalty typednumber undo redo loadpreset";

/** @param {Command} command */
export const changesProblem = ({ kind }) => PROBLEM_CHANGERS.split(" ").includes(kind);

/** Whether its preview needs no Python: the browser projects a 3-D view itself. @param {Command} command */
export const isLocal = (command) => command.kind === "look" && "camera" in command.changes;

/** The confirmed session after these commands.
 * @param {SavedSession} confirmed @param {Command[]} commands
 * @param {Window} emptyWindow The axes that Clear leaves. @returns {Prediction} */
export function predict({ scene, preferences, history }, commands, emptyWindow) {
  const slots = Object.values(history.slots);
  const steps = Array.from({ length: history.end - history.first }, (_, k) => {
    const step = /** @type {UndoStep} */ (slots[(history.first + k) % slots.length]);
    return { scene: step.snapshot.scene, view_fields: step.view_fields };
  });
  const [past, future] = [steps.splice(0, history.undoable), steps.reverse()];
  for (const command of commands) {
    if (command.kind === "prefer") preferences = changed(preferences, command);
    else if (command.kind === "undo") scene = cross(scene, past, future);
    else if (command.kind === "redo") scene = cross(scene, future, past);
    else {
      if (changesProblem(command)) {
        past.push({ scene, view_fields: command.kind === "clear" ? ["window"] : [] });
        future.length = 0;
      }
      scene = edited(scene, command, emptyWindow);
    }
  }
  return { scene, preferences, past, future };
}

/** Undoes or redoes the nearest step. @param {Scene} now @param {Step[]} from @param {Step[]} to */
function cross(now, from, to) {
  const step = from.pop();
  if (!step) return now;
  to.push({ ...step, scene: now });
  const { problem, view } = step.scene;
  const window = step.view_fields.includes("window") ? view.window : now.view.window;
  return { problem, view: { ...now.view, window, selection: view.selection } };
}

/** @param {Scene} scene @param {Command} command @param {Window} emptyWindow @returns {Scene} */
function edited({ problem: { points, labels, settings }, view }, command, emptyWindow) {
  const index = "target" in command && command.target ? find(points, command.target) : -1;
  if (command.kind === "add") {
    points = [...points, command.point];
    labels = [...labels, command.label];
  } else if (command.kind === "clear") {
    [points, labels, view] = [[], [], { ...view, selection: null, window: emptyWindow }];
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
  return { problem: { points, labels, settings }, view };
}

/** @template T @param {T} record @param {{changes: object}} command @returns {T} */
const changed = (record, { changes }) => ({ ...record, ...changes });

/** The index of a command's point, which an earlier command may have changed.
 * @param {Scene["problem"]["points"]} points @param {Target} target */
function find(points, { index, point: [x, y] }) {
  const matches = (/** @type {number[] | undefined} */ p) => p?.[0] === x && p[1] === y;
  return matches(points[index]) ? index : points.findIndex(matches);
}
