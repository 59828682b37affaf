/** Builders of the commands that many controls send. */

/** @import {Binding, Command, Preferences} from "../types.js" */

/** The command that a control sends for a value.
 * @param {Binding} binding @param {unknown} value @returns {Command} */
export const setValue = ({ command, field }, value) =>
  /** @type {Command} */ ({ kind: command, changes: { [field]: value } });

/** @param {Record<string, unknown>} changes @returns {Command} */
export const setView = (changes) => ({ kind: "look", changes });

/** @param {Partial<Preferences>} changes @returns {Command} */
export const prefer = (changes) => ({ kind: "prefer", changes });
