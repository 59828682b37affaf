/** Numbers the user's commands, and keeps each until the server has acknowledged it. */

/** @import {QueuedCommand} from "../types.js" */

export class Outbox {
  /** @type {QueuedCommand[]} */ entries = [];
  #acknowledged = 0;
  #sent = 0; // how many of the entries

  /** @param {number} acknowledged @param {QueuedCommand[]} entries */
  restart(acknowledged, entries) {
    [this.#acknowledged, this.entries, this.#sent] = [acknowledged, entries, 0];
  }

  get hasUnsent() {
    return this.#sent < this.entries.length;
  }

  /** The commands for the next message. It ends at a file, since two might be too large for it.
   * @param {boolean} again Whether to repeat those that were sent before. */
  take(again) {
    const from = again ? 0 : this.#sent;
    const file = this.entries.findIndex(({ command }, k) => k >= from && "data" in command);
    this.#sent = file < 0 ? this.entries.length : file + 1;
    return { first: this.#acknowledged + from + 1, entries: this.entries.slice(from, this.#sent) };
  }

  /** @param {number} number */
  acknowledge(number) {
    const { length } = this.entries.splice(0, number - this.#acknowledged);
    this.#acknowledged += length;
    this.#sent = Math.max(0, this.#sent - length);
  }
}
