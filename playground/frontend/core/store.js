/** The browser's state: the newest frame, and what the user has done since.
 *
 * Each command or preview raises the `revision`. A reply says which revision its frame answers.
 */

import { changesProblem, isLocal, predict } from "./optimistic.js";
import { Outbox } from "./outbox.js";

/** @import {Binding, Command, QueuedCommand, Frame, Preferences, Reply, SavedSession, Scene} from "../types.js" */
/** @import {Carrier} from "./context.js" */
/** @import {TabStorage} from "./storage.js" */
/** @typedef {{command: Command | null, scene_id: number, onEnd: () => void}} Gesture */

const PAUSE_MS = 35; // in a gesture, after which a view that fell behind is asked for
const STALE_MS = 250; // without a solution, after which the old one is faded
const POLL_MS = 400;
const RESEND_MS = 1500;
const UNREACHABLE_MS = 3000;

export class Store {
  /** @type {Frame} */ frame = /** @type {any} */ (null);
  /** The session as Python last confirmed it. @type {SavedSession} */
  confirmed = /** @type {any} */ (null);
  /** As the user has made them, confirmed or not. @type {Scene} */
  scene = /** @type {any} */ (null);
  /** @type {Preferences} */ preferences = /** @type {any} */ (null);
  /** The drag or held key that is in progress. @type {Gesture | null} */ gesture = null;
  /** Typed text that has not been sent. @type {{commit: () => void, discard: () => void} | null} */
  typing = null;
  revision = 0;
  lastInputAt = 0;

  #outbox = new Outbox();
  /** @type {Record<string, boolean>} */ #hasStep = {};
  /** @type {Reply} */ #reply = /** @type {any} */ (null);
  /** Changes of the problem that no frame answers yet. @type {{revision: number, at: number}[]} */
  #unanswered = [];
  /** @type {Set<() => void>} */ #listeners = new Set();
  /** @type {number | null} */ #pointed = null;
  /** The revision of the last message sent. */ #asked = 0;
  #waitingSince = 0;
  #timer = 0;
  #notifying = false;
  #isClosed = false;
  #carrier;
  #storage;

  /** @param {Carrier} carrier @param {TabStorage} [storage] */
  constructor(carrier, storage) {
    this.#carrier = carrier;
    this.#storage = storage;
    storage?.onLasting(
      (lasting) => this.frame && this.enqueue({ kind: "restorelasting", lasting }),
    );
  }

  /** The revision that the frame answers. */
  get answered() {
    return this.#reply.revision;
  }

  get isAnswered() {
    return this.answered >= this.revision;
  }

  /** The frame on screen belongs to an earlier problem. */
  get isBehind() {
    return this.#unanswered.length > 0 || this.frame.is_stale;
  }

  /** The frame has been behind for so long that the page must say so. */
  get isStale() {
    return this.frame.is_stale || performance.now() - this.#unanswered[0]?.at > STALE_MS;
  }

  get isUnreachable() {
    const waited = this.#waitingSince && performance.now() - this.#waitingSince;
    return waited > UNREACHABLE_MS && !this.#carrier.isSending;
  }

  /** The commands, and the preview, that the confirmed scene does not reflect yet. */
  get commands() {
    const { scene_id } = this.confirmed;
    const entries = this.#outbox.entries.filter(
      (entry) => (entry.scene_id ?? scene_id) === scene_id,
    );
    const held = this.gesture?.command;
    return [...entries.map(({ command }) => command), ...(held ? [held] : [])];
  }

  /** Whether a command would do something. Undo and Redo need a step, confirmed or not.
   * @param {Command | null} command */
  canRun(command) {
    return command !== null && (this.#hasStep[command.kind] ?? true);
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

  /** Sends a command of the user's, after ending any typing or gesture.
   * @param {Command} command @param {number | null} scene_id If given, it is for that scene only. */
  commit(command, scene_id = null) {
    this.typing?.commit();
    this.release();
    this.lastInputAt = performance.now();
    this.enqueue(command, scene_id);
  }

  /** @param {Command} command @param {number | null} scene_id */
  enqueue(command, scene_id = null) {
    this.#outbox.entries.push({ command, scene_id });
    this.#revise(changesProblem(command));
    this.#storage?.write(this.confirmed, this.#outbox.entries);
  }

  /** Starts a gesture, and returns the function that previews it. That does nothing once it is over.
   * @param {() => void} onEnd @returns {(command: Command) => void} */
  begin(onEnd = () => {}) {
    this.typing?.commit();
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
      if (isLocal(command)) this.#predict();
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
    if (this.#isClosed) return;
    const isNew = reply.secret !== this.#reply?.secret;
    if (isNew) this.#join(reply);
    else if (reply.serial <= this.#reply.serial) return;
    [this.#reply, this.frame] = [reply, reply.frame];
    const [was, waiting] = [this.confirmed, isNew ? -1 : this.#outbox.entries.length];
    this.#outbox.acknowledge(reply.acknowledged);
    if (this.#outbox.entries[0]?.command.kind !== "restore") this.confirmed = reply.frame.saved;
    if (was !== this.confirmed || waiting !== this.#outbox.entries.length) {
      this.#storage?.write(this.confirmed, this.#outbox.entries);
    }
    this.#unanswered = this.#unanswered.filter(({ revision }) => revision > reply.revision);
    this.#waitingSince = reply.revision < this.#asked ? performance.now() : 0;
    if (this.gesture && this.gesture.scene_id !== this.confirmed.scene_id) this.release(false);
    if (reply.frame.is_partial) setTimeout(() => this.#catchUp(reply), PAUSE_MS);
    this.#predict();
    this.#sendIfDue();
  }

  /** Repeats every unacknowledged command, after a silence or a change of carrier. */
  sendAgain() {
    this.revision += 1;
    this.#send(true);
  }

  close() {
    this.#isClosed = true;
    this.#listeners.clear();
    clearTimeout(this.#timer);
  }

  /** Python has started a new session. If this tab had one, it restores that. @param {Reply} reply */
  #join({ acknowledged, frame, revision }) {
    const { entries } = this.#outbox;
    const stored = this.confirmed
      ? { saved: this.confirmed, entries, opensAddress: false }
      : this.#storage?.read();
    this.confirmed = stored?.saved ?? frame.saved;
    /** @type {Command} */ const restore = { kind: "restore", saved: this.confirmed };
    /** @type {QueuedCommand[]} */ const queue = [];
    if (stored) {
      queue.push({ command: restore, scene_id: null });
      queue.push(...stored.entries.filter(({ command }) => !command.kind.startsWith("restore")));
      if (stored.opensAddress) queue.push({ command: { kind: "openaddress" }, scene_id: null });
      this.#unanswered.push({ revision: ++this.revision, at: -Infinity });
    }
    const lasting = this.#storage?.readLasting(this.confirmed);
    if (lasting) {
      // Before the tab's own commands, which were made after it.
      const command = /** @type {const} */ ({ kind: "restorelasting", lasting });
      queue.splice(stored ? 1 : 0, 0, { command, scene_id: null });
      this.revision += 1;
    }
    this.#asked = revision;
    this.#outbox.restart(acknowledged, queue);
  }

  /** If the gesture has paused since this reply, asks for the view that it left out.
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
    this.#predict();
    this.#sendIfDue();
  }

  #predict() {
    const predicted = predict(this.confirmed, this.commands, this.frame.pointer.empty_window);
    [this.scene, this.preferences] = [predicted.scene, predicted.preferences];
    // Python may hold more steps than it has sent, so one that is used up here may not be the last.
    const { first, undoable, end } = this.confirmed.history;
    this.#hasStep = {
      undo: undoable + predicted.past.length > 0,
      redo: end - first - undoable + predicted.future.length > 0,
    };
    this.notify();
  }

  /** One message is in flight at a time, but on a reliable carrier a command need not wait. */
  #sendIfDue() {
    const [isFree, { isReliable }] = [this.#asked <= this.answered, this.#carrier];
    if ((isFree && this.revision > this.#asked) || (isReliable && this.#outbox.hasUnsent)) {
      this.#send(!isReliable);
    } else if (isFree) {
      clearTimeout(this.#timer);
      const polls = this.frame.is_busy && !isReliable;
      if (polls) this.#timer = setTimeout(() => this.sendAgain(), POLL_MS);
    }
  }

  /** @param {boolean} again Whether to repeat the commands that were sent before. */
  #send(again) {
    if (this.#isClosed) return;
    const { gesture, revision } = this;
    const preview = gesture?.command
      ? { command: gesture.command, scene_id: gesture.scene_id }
      : null;
    const { first, entries } = this.#outbox.take(again);
    const [secret, pointed] = [this.#reply.secret, this.#pointed];
    this.#asked = revision;
    if (this.#outbox.hasUnsent) this.revision += 1; // the rest go in another message
    this.#waitingSince ||= performance.now();
    this.#carrier.send({ secret, revision, first, entries, preview, pointed });
    this.#watch(entries.some(({ command }) => "data" in command) ? 10 * RESEND_MS : RESEND_MS);
  }

  /** Notices when no reply comes. @param {number} delay */
  #watch(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.notify();
      if (this.#carrier.isReliable) this.#watch(RESEND_MS);
      else this.sendAgain();
    }, delay);
  }
}
