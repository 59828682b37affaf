/** The browser's state: the scene that Python last confirmed, what the user has done since, and
 * the newest frame. Each thing that the user does is a revision; each frame answers one. */

import { Channel } from "./channel.js";
import { after, changesProblem, needsSession } from "./expected.js";
import { recall, remember } from "./memory.js";
import { Outbox } from "./outbox.js";

/** @import {Command, Figure, Frame, Page, Point, Scene} from "./types.js" */

const STALE_AFTER_MS = 250;
const HEAD_START_MS = 70; // for a click's preview, which its rerun would otherwise slow down
const MAX_PREVIEWED_EDITS = 200;

class Store {
  /** @type {Page} */ page = /** @type {any} */ (null);
  /** The scene as the user has made it, confirmed or not. @type {Scene} */
  scene = /** @type {any} */ (null);
  /** The newest frame, the revision that it answers, and the points that it was made for.
   * @type {{frame: Frame, revision: number, points: Point[]}} */
  shown = /** @type {any} */ (null);
  /** The command that the hand is shaping. @type {Command | null} */ gesture = null;
  /** Set while the 3-D view is open. @type {{wants: () => boolean, take: (figure: Figure) => void} | null} */
  liftFollower = null;
  revision = 0;
  lastInputAt = 0;
  outbox = new Outbox();

  /** @type {{scene: Scene, bookmark: object | null}} */ #confirmed = /** @type {any} */ (null);
  /** Changes of the problem that no frame answers yet. @type {{revision: number, at: number}[]} */
  #unanswered = [];
  /** @type {Set<() => void>} */ #listeners = new Set();
  #asked = 0;
  #channel = new Channel(() => this.#question());
  #notifying = false;

  /** The frame on screen belongs to an earlier problem. */
  get isBehind() {
    return this.#unanswered.length > 0;
  }

  /** And it has for long enough that this must be shown. */
  get isStale() {
    const waited = performance.now() - this.#unanswered[0]?.at;
    return this.isBehind && (waited > STALE_AFTER_MS || !this.#channel.isOpen);
  }

  /** Python's page does not yet show the problem as the user has made it. */
  get isAheadOfPage() {
    return this.#commands.some(changesProblem);
  }

  get #commands() {
    return this.gesture ? [...this.outbox.commands, this.gesture] : this.outbox.commands;
  }

  /** Calls the listener once per animation frame in which something changed.
   * @param {() => void} listener @param {AbortSignal} until */
  subscribe(listener, until) {
    this.#listeners.add(listener);
    until.addEventListener("abort", () => this.#listeners.delete(listener));
    this.notify();
  }

  notify() {
    if (this.#notifying || !this.page) return;
    this.#notifying = true;
    requestAnimationFrame(() => {
      this.#notifying = false;
      for (const listener of this.#listeners) listener();
    });
  }

  /** Shows what a command would do, without doing it. @param {Command | null} command */
  preview(command) {
    if (JSON.stringify(command) === JSON.stringify(this.gesture)) return;
    const touched = [this.gesture, command].some((c) => c && changesProblem(c));
    this.gesture = command;
    this.#revise(touched);
    if (this.#commands.length === 0) {
      this.#show(this.page.frame, this.revision, this.scene.problem.points); // it was cancelled
    }
  }

  /** Does it, as one undo step. @param {Command} command */
  commit(command) {
    this.preview(command);
    this.gesture = null;
    this.lastInputAt = performance.now();
    const isPreviewing = this.isBehind && this.#channel.isOpen && !needsSession(command);
    this.outbox.add({ command, revision: this.revision }, isPreviewing ? HEAD_START_MS : 0);
    this.#remember();
    this.notify();
  }

  /** Takes the result of a Streamlit rerun. @param {Page} page */
  receive(page) {
    if (page.session !== this.outbox.session) this.#joinSession(page);
    this.page = page;
    const done = this.outbox.acknowledge(page.acknowledged);
    if (this.outbox.commands[0]?.kind !== "restore") {
      this.#confirmed = { scene: page.scene, bookmark: page.bookmark };
      const isAll = this.#commands.length === 0;
      const revision = isAll ? ++this.revision : (done.at(-1)?.revision ?? -1);
      this.#show(page.frame, revision, page.scene.problem.points);
    }
    this.#revise(false, false);
    this.#remember();
  }

  /** A new session has a new scene. If this tab had one, hand it over. @param {Page} page */
  #joinSession(page) {
    const inTab = this.#confirmed && { ...this.#confirmed, commands: this.outbox.commands };
    const memory = inTab ? { ...inTab, followLink: false } : recall();
    this.shown ??= { frame: page.frame, revision: -1, points: page.scene.problem.points };
    if (!memory) return this.outbox.restart(page.session, page.acknowledged, []);
    const { scene, bookmark, followLink } = memory;
    const restore = { kind: "restore", scene, bookmark, follow_link: followLink };
    const commands = [restore, ...memory.commands.filter(({ kind }) => kind !== "restore")];
    const entries = commands.map((command) => ({ command, revision: ++this.revision }));
    this.#confirmed = { scene, bookmark };
    this.#unanswered.push({ revision: this.revision, at: inTab ? performance.now() : -Infinity });
    this.outbox.restart(page.session, page.acknowledged, entries);
  }

  /** @param {boolean} touchesProblem @param {boolean} byUser */
  #revise(touchesProblem, byUser = true) {
    if (byUser) [this.revision, this.lastInputAt] = [this.revision + 1, performance.now()];
    if (touchesProblem) {
      this.#unanswered.push({ revision: this.revision, at: performance.now() });
      setTimeout(() => this.isStale && this.notify(), STALE_AFTER_MS + 10);
    }
    this.scene = this.#commands.reduce(after, this.#confirmed.scene);
    this.#channel.ask();
    this.notify();
  }

  /** @param {Frame} frame @param {number} revision @param {Point[]} points */
  #show(frame, revision, points) {
    if (revision <= this.shown.revision) return;
    this.shown = { frame, revision, points };
    this.#unanswered = this.#unanswered.filter((change) => change.revision > revision);
    this.notify();
  }

  #question() {
    if (!this.page || this.revision <= Math.max(this.#asked, this.shown.revision)) return null;
    const edits = this.#commands.filter(({ kind }) => kind !== "restore");
    if (edits.some(needsSession) || edits.length > MAX_PREVIEWED_EDITS) return null;
    const revision = (this.#asked = this.revision);
    const { points } = this.scene.problem;
    const lift = Boolean(this.gesture && this.liftFollower?.wants());
    return {
      message: { scene: this.#confirmed.scene, edits, lift },
      onAnswer: (/** @type {{frame: Frame, lift: Figure | null}} */ answer) => {
        this.#show(answer.frame, revision, points);
        if (answer.lift && this.gesture) this.liftFollower?.take(answer.lift);
      },
    };
  }

  #remember() {
    remember({ ...this.#confirmed, commands: this.outbox.commands });
  }
}

export const store = new Store();
