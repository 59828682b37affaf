/** Transport for edits: each is numbered, and sent through Streamlit until it is acknowledged. */

/** @import {Command} from "./types.js" */
/** @typedef {{command: Command, revision: number}} Entry */

const RESEND_MS = 1500;

export class Outbox {
  /** @type {Entry[]} */ entries = [];
  /** @type {(batch: string) => void} */ transmit = () => {};
  session = "";
  #acknowledged = 0;
  #inFlightUpTo = 0;
  #attempt = 0;
  #timer = 0;

  get commands() {
    return this.entries.map((entry) => entry.command);
  }

  /** @param {string} session @param {number} acknowledged @param {Entry[]} entries */
  restart(session, acknowledged, entries) {
    [this.session, this.entries] = [session, entries];
    this.#acknowledged = this.#inFlightUpTo = acknowledged;
  }

  /** @param {Entry} entry @param {number} delay */
  add(entry, delay) {
    this.entries.push(entry);
    setTimeout(() => this.#sendIfFree(), delay);
  }

  /** Forgets what Python has applied, and returns it. @param {number} number */
  acknowledge(number) {
    const done = this.entries.splice(0, number - this.#acknowledged);
    this.#acknowledged += done.length;
    this.#sendIfFree();
    return done;
  }

  #sendIfFree() {
    if (this.#inFlightUpTo <= this.#acknowledged) this.sendNow();
  }

  /** Without waiting for the batch in flight, which the new one repeats. */
  sendNow() {
    clearTimeout(this.#timer);
    if (!this.entries.length) return;
    const { session, commands } = this;
    this.#inFlightUpTo = this.#acknowledged + commands.length;
    const first = this.#acknowledged + 1;
    this.transmit(JSON.stringify({ session, first, commands, attempt: ++this.#attempt }));
    this.#timer = setTimeout(() => this.sendNow(), RESEND_MS);
  }
}
