/** The browser's state: the newest frame, and what the user has done since. Each thing that the
 * user does is a revision, and each frame answers one. */

import { after, changesProblem, isLocal } from "./expected.js";
import { recall, remember } from "./memory.js";
import { Outbox } from "./outbox.js";

/** @import {Binding, Command, QueuedCommand, Frame, Message, Preferences, Reply, SavedSession, Scene} from "./types.js" */
/** @typedef {{isReliable: boolean, isSending: boolean, send: (message: Message) => void}} Carrier */
/** @typedef {{command: Command | null, scene_id: number, onEnd: () => void}} Gesture */

const PAUSE_MS = 35;
const STALE_MS = 250;
const POLL_MS = 400;
const RESEND_MS = 1500;
const UNREACHABLE_MS = 3000;

class Store {
  /** @type {Carrier} */ carrier = /** @type {any} */ (null);
  /** @type {Frame} */ frame = /** @type {any} */ (null);
  /** As the user has made them, confirmed or not. @type {Scene} */
  scene = /** @type {any} */ (null);
  /** @type {Preferences} */ preferences = /** @type {any} */ (null);
  /** What the hand is shaping. @type {Gesture | null} */ gesture = null;
  /** Commits the text that is being typed, if any. */ finishTyping = () => {};
  revision = 0;
  lastInputAt = 0;
  outbox = new Outbox();

  /** @type {Reply} */ #reply = /** @type {any} */ (null);
  /** @type {SavedSession} */ #confirmed = /** @type {any} */ (null);
  /** Changes of the problem that no frame answers yet. @type {{revision: number, at: number}[]} */
  #unanswered = [];
  /** @type {Set<() => void>} */ #listeners = new Set();
  /** @type {number | null} */ #pointed = null;
  #asked = 0;
  #waitingSince = 0;
  #timer = 0;
  #notifying = false;

  /** The revision that the frame answers. */
  get answered() {
    return this.#reply.revision;
  }

  /** The frame on screen belongs to an earlier problem. */
  get isBehind() {
    return this.#unanswered.length > 0 || this.frame.is_stale;
  }

  /** And it has for long enough that this must be shown. */
  get isStale() {
    return this.frame.is_stale || performance.now() - this.#unanswered[0]?.at > STALE_MS;
  }

  get isUnreachable() {
    const waited = this.#waitingSince && performance.now() - this.#waitingSince;
    return waited > UNREACHABLE_MS && !this.carrier.isSending;
  }

  /** Those that the confirmed scene does not have yet. */
  get commands() {
    const { scene_id } = this.#confirmed;
    const entries = this.outbox.entries.filter(
      (entry) => (entry.scene_id ?? scene_id) === scene_id,
    );
    const held = this.gesture?.command;
    return [...entries.map(({ command }) => command), ...(held ? [held] : [])];
  }

  /** A control's value, or the one that is on its way to replace it.
   * @template T @param {Binding} binding @param {T} value @returns {T} */
  valueOf({ command: kind, field }, value) {
    for (const command of this.commands) {
      if (command.kind === kind && "changes" in command && field in command.changes) {
        value = command.changes[field];
      }
    }
    return value;
  }

  /** Calls the listener once per animation frame in which something changed.
   * @param {() => void} listener */
  subscribe(listener) {
    this.#listeners.add(listener);
  }

  notify() {
    if (this.#notifying || !this.frame) return;
    this.#notifying = true;
    requestAnimationFrame(() => {
      this.#notifying = false;
      for (const listener of this.#listeners) listener();
    });
  }

  /** Does it, after whatever the user was in the middle of.
   * @param {Command} command @param {number | null} scene_id Of the only scene that it is meant for. */
  commit(command, scene_id = null) {
    this.finishTyping();
    this.release();
    this.lastInputAt = performance.now();
    this.enqueue(command, scene_id);
  }

  /** @param {Command} command @param {number | null} scene_id */
  enqueue(command, scene_id = null) {
    this.outbox.entries.push({ command, scene_id });
    this.#revise(changesProblem(command));
    remember(this.#confirmed, this.outbox.entries);
  }

  /** Starts a gesture, and returns the function that previews it. That does nothing once it is over.
   * @param {() => void} onEnd @returns {(command: Command) => void} */
  begin(onEnd = () => {}) {
    this.finishTyping();
    this.release();
    /** @type {Gesture} */ const gesture = {
      command: null,
      scene_id: this.frame.saved.scene_id,
      onEnd,
    };
    this.gesture = gesture;
    return (command) => {
      if (this.gesture !== gesture) return;
      if (JSON.stringify(command) === JSON.stringify(gesture.command)) return;
      [gesture.command, this.lastInputAt] = [command, performance.now()];
      if (isLocal(command)) this.#anticipate();
      else this.#revise(changesProblem(command));
    };
  }

  /** Ends the gesture. What it previewed becomes one undo step. @param {boolean} keep */
  release(keep = true) {
    const { gesture } = this;
    if (!gesture) return;
    this.gesture = null;
    if (gesture.command && keep) this.enqueue(gesture.command, gesture.scene_id);
    else if (gesture.command) this.#revise(changesProblem(gesture.command));
    gesture.onEnd();
  }

  /** Asks for a point's tip. @param {number | null} index */
  point(index) {
    if (index === this.#pointed) return;
    this.#pointed = index;
    if (index !== null) this.#revise(false);
  }

  /** @param {Reply} reply */
  receive(reply) {
    const isNew = reply.visit !== this.#reply?.visit;
    if (isNew) this.#join(reply);
    else if (reply.serial <= this.#reply.serial) return;
    [this.#reply, this.frame] = [reply, reply.frame];
    const [was, waiting] = [this.#confirmed, isNew ? -1 : this.outbox.entries.length];
    this.outbox.acknowledge(reply.acknowledged);
    if (this.outbox.entries[0]?.command.kind !== "restore") this.#confirmed = reply.frame.saved;
    if (was !== this.#confirmed || waiting !== this.outbox.entries.length) {
      remember(this.#confirmed, this.outbox.entries);
    }
    this.#unanswered = this.#unanswered.filter(({ revision }) => revision > reply.revision);
    this.#waitingSince = reply.revision < this.#asked ? performance.now() : 0;
    if (this.gesture && this.gesture.scene_id !== this.#confirmed.scene_id) this.release(false);
    if (reply.frame.is_partial) setTimeout(() => this.#catchUp(reply), PAUSE_MS);
    this.#anticipate();
    this.#sendIfDue();
  }

  /** After a silence, or a change of carrier. */
  sendAgain() {
    this.revision += 1;
    this.#send(true);
  }

  /** A new session has a new scene. If this tab had one, hand it over. @param {Reply} reply */
  #join({ acknowledged, frame, revision }) {
    const { entries } = this.outbox;
    const memory = this.#confirmed ? { saved: this.#confirmed, entries, follows: false } : recall();
    this.#confirmed = memory?.saved ?? frame.saved;
    /** @type {Command} */ const restore = { kind: "restore", saved: this.#confirmed };
    /** @type {QueuedCommand[]} */ const handed = [];
    if (memory) {
      handed.push({ command: restore, scene_id: null });
      handed.push(...memory.entries.filter(({ command }) => command.kind !== "restore"));
      if (memory.follows) handed.push({ command: { kind: "openaddress" }, scene_id: null });
      this.#unanswered.push({ revision: ++this.revision, at: -Infinity });
    }
    this.#asked = revision;
    this.outbox.restart(acknowledged, handed);
  }

  /** If the hand has paused since this reply, asks for the pane that it left out.
   * @param {Reply} reply */
  #catchUp({ revision }) {
    if (revision === this.revision) this.#revise(false);
  }

  /** @param {boolean} touchesProblem */
  #revise(touchesProblem) {
    this.revision += 1;
    if (touchesProblem) {
      this.#unanswered.push({ revision: this.revision, at: performance.now() });
      setTimeout(() => this.isStale && this.notify(), STALE_MS + 10);
    }
    this.#anticipate();
    this.#sendIfDue();
  }

  #anticipate() {
    const { scene, preferences } = this.commands.reduce(after, this.#confirmed);
    [this.scene, this.preferences] = [scene, preferences];
    this.notify();
  }

  /** One question is in flight at a time, but on a reliable carrier a command need not wait. */
  #sendIfDue() {
    const [isFree, { isReliable }] = [this.#asked <= this.answered, this.carrier];
    if ((isFree && this.revision > this.#asked) || (isReliable && this.outbox.hasUnsent)) {
      this.#send(!isReliable);
    } else if (isFree) {
      clearTimeout(this.#timer);
      const polls = this.frame.is_busy && !isReliable;
      if (polls) this.#timer = setTimeout(() => this.sendAgain(), POLL_MS);
    }
  }

  /** @param {boolean} again */
  #send(again) {
    const { gesture, revision } = this;
    const preview = gesture?.command
      ? { command: gesture.command, scene_id: gesture.scene_id }
      : null;
    const { first, entries } = this.outbox.take(again);
    const [visit, pointed] = [this.#reply.visit, this.#pointed];
    this.#asked = revision;
    this.#waitingSince ||= performance.now();
    this.carrier.send({ visit, revision, first, entries, preview, pointed });
    this.#watch(entries.some(({ command }) => "data" in command) ? 10 * RESEND_MS : RESEND_MS);
  }

  /** @param {number} delay */
  #watch(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.notify();
      if (this.carrier.isReliable) this.#watch(RESEND_MS);
      else this.sendAgain();
    }, delay);
  }
}

export const store = new Store();

/** The command that a control sends for a value.
 * @param {Binding} binding @param {unknown} value @returns {Command} */
export const setting = ({ command, field }, value) =>
  /** @type {Command} */ ({ kind: command, changes: { [field]: value } });

/** @param {Record<string, unknown>} changes @returns {Command} */
export const look = (changes) => ({ kind: "look", changes });

/** @param {Partial<Preferences>} changes @returns {Command} */
export const prefer = (changes) => ({ kind: "prefer", changes });
