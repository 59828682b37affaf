/** Answers the protocol from the archive that `app/offline/` wrote. */

import { patched } from "./patch.js";
import { store } from "./store.js";

/** @import {Block, Camera, Command, Frame, Message, Reply} from "./types.js" */
/** @typedef {{power: number, frame: number, tips: number, controls: Block[]}} CStep */
/** @typedef {{place: [string, string], tabs: Block[], switch: Block[], panes: number[]}} RecordedView */
/** @typedef {{dial: [field: string, values: number[]] | null, dialled: number[]}} Dialling */
/** @typedef {{opening: number, notches: CStep[], shelves: RecordedView[]} & Dialling} Contents */
/** @typedef {{leaf: number, notch: number, shelf: number, dialled?: number, camera?: Camera}} Position */

export class Playback {
  isReliable = true;
  isSending = false;
  #lines;
  /** @type {Map<number, any>} */ #items = new Map();
  /** @type {Contents[]} */ #leaves;
  /** @type {Position} */ #at;
  #acknowledged = 0;
  #serial = 0;

  /** @param {string[]} lines */
  constructor(lines) {
    this.#lines = lines;
    this.#leaves = this.#item(lines.length - 1);
    this.#at = this.#opening(0);
  }

  /** @param {Message} message */
  send({ first, entries, preview, pointed, revision }) {
    for (const { command } of entries.slice(this.#acknowledged + 1 - first)) {
      this.#at = this.#after(command);
      this.#acknowledged += 1;
    }
    const reply = this.reply(preview ? this.#after(preview.command) : this.#at, revision, pointed);
    queueMicrotask(() => store.receive(reply));
  }

  /** @param {number | null} pointed @returns {Reply} */
  reply(at = this.#at, revision = 0, pointed = null) {
    const { notches, shelves, dialled } = this.#leaves[at.leaf];
    const [notch, shelf] = [notches[at.notch], shelves[at.shelf]];
    /** @type {Frame} */ const kept = this.#item(notch.frame);
    const pane = (at.shelf === 0 && dialled[at.dialled ?? -1]) || shelf.panes[at.notch];
    const { scene } = kept.saved;
    const view = { ...scene.view, camera: at.camera ?? scene.view.camera };
    const frame = {
      ...kept,
      saved: { ...kept.saved, scene: { ...scene, view } },
      hand: { ...kept.hand, tip: this.#item(notch.tips)[pointed ?? -1] ?? "" },
      controls: notch.controls,
      tabs: shelf.tabs,
      pane: { ...this.#item(pane), switch: shelf.switch },
    };
    const [serial, acknowledged] = [++this.#serial, this.#acknowledged];
    return { visit: "offline", serial, revision, acknowledged, frame };
  }

  /** @param {Command} command @returns {Position} */
  #after(command) {
    const [at, { notches, shelves, dial }] = [this.#at, this.#leaves[this.#at.leaf]];
    if (command.kind === "turnpage" && this.#leaves[at.leaf + command.by]) {
      return this.#opening(at.leaf + command.by);
    }
    if (command.kind === "configure") {
      const powers = notches.map(({ power }) => power);
      return { ...at, notch: nearest(powers, Math.log10(command.changes.C)) };
    }
    if (dial && "changes" in command && dial[0] in command.changes) {
      return { ...at, dialled: nearest(dial[1], command.changes[dial[0]]) };
    }
    if (command.kind !== "look") return at;
    const [openTab, openPanel] = shelves[at.shelf].place;
    const { tab = openTab, panel = openPanel, camera = at.camera } = command.changes;
    const exact = shelves.findIndex(({ place }) => place[0] === tab && place[1] === panel);
    const shelf = exact < 0 ? shelves.findIndex(({ place }) => place[0] === tab) : exact;
    return { ...at, shelf: shelf < 0 ? at.shelf : shelf, camera };
  }

  /** @param {number} leaf @returns {Position} */
  #opening(leaf) {
    return { leaf, notch: this.#leaves[leaf].opening, shelf: 0 };
  }

  /** @param {number} line @returns {any} */
  #item(line) {
    if (!this.#items.has(line)) {
      const [like, patch] = JSON.parse(this.#lines[line]);
      this.#items.set(line, patched(like === null ? null : this.#item(like), patch));
    }
    return this.#items.get(line);
  }
}

/** @param {number[]} values @param {number} wanted @returns {number} Its index. */
function nearest(values, wanted) {
  const gaps = values.map((value) => Math.abs(value - wanted));
  return gaps.indexOf(Math.min(...gaps));
}
