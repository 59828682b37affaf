/** Plays back the frames that features/offline/ recorded, in place of a server. */

import { patched } from "../core/json_patch.js";

/** @import {Carrier, Receiver} from "../core/context.js" */
/** @import {Block, Camera, Command, Frame, Message, Reply} from "../types.js" */
/** @typedef {{power: number, frame: number, tips: number, controls: Block[]}} CStep */
/** @typedef {{place: [string, string], tabs: Block[], switch: Block[], panes: number[]}} RecordedView */
/** @typedef {{slider: [field: string, values: number[]] | null, slider_panes: number[]}} SliderRecording */
/** @typedef {{own_step: number, steps: CStep[], views: RecordedView[]} & SliderRecording} Contents */
/** @typedef {{scene: number, step: number, view: number, sliderStep?: number, camera?: Camera}} Position */

/** @implements {Carrier} */
export class PlaybackCarrier {
  isReliable = true;
  isSending = false;
  /** @type {Receiver | null} */ #receiver = null;
  #lines;
  /** @type {Map<number, any>} */ #items = new Map();
  /** @type {Contents[]} */ #scenes;
  /** @type {Position} */ #at;
  #acknowledged = 0;
  #serial = 0;

  /** @param {string[]} lines @param {Carrier["fileUrl"]} fileUrl */
  constructor(lines, fileUrl) {
    this.fileUrl = fileUrl;
    this.#lines = lines;
    this.#scenes = this.#item(lines.length - 1);
    this.#at = this.#opening(0);
  }

  /** @param {Receiver} receiver */
  open(receiver) {
    (this.#receiver = receiver).receive(this.#reply());
  }

  close() {
    this.#receiver = null;
  }

  /** @param {Message} message */
  send({ first, entries, preview, pointed, revision }) {
    for (const { command } of entries.slice(this.#acknowledged + 1 - first)) {
      this.#at = this.#after(command);
      this.#acknowledged += 1;
    }
    const reply = this.#reply(preview ? this.#after(preview.command) : this.#at, revision, pointed);
    queueMicrotask(() => this.#receiver?.receive(reply));
  }

  /** @param {number | null} pointed @returns {Reply} */
  #reply(at = this.#at, revision = 0, pointed = null) {
    const { steps, views, slider_panes } = this.#scenes[at.scene];
    const [step, recorded] = [steps[at.step], views[at.view]];
    /** @type {Frame} */ const kept = this.#item(step.frame);
    const pane = (at.view === 0 && slider_panes[at.sliderStep ?? -1]) || recorded.panes[at.step];
    const { scene } = kept.saved;
    const view = { ...scene.view, camera: at.camera ?? scene.view.camera };
    const frame = {
      ...kept,
      saved: { ...kept.saved, scene: { ...scene, view } },
      pointer: { ...kept.pointer, tip: this.#item(step.tips)[pointed ?? -1] ?? "" },
      controls: step.controls,
      tabs: recorded.tabs,
      pane: { ...this.#item(pane), switch: recorded.switch },
    };
    const [serial, acknowledged] = [++this.#serial, this.#acknowledged];
    return { secret: "offline", serial, revision, acknowledged, frame };
  }

  /** @param {Command} command @returns {Position} */
  #after(command) {
    const [at, { steps, views, slider }] = [this.#at, this.#scenes[this.#at.scene]];
    if (command.kind === "turnpage" && this.#scenes[at.scene + command.by]) {
      return this.#opening(at.scene + command.by);
    }
    if (command.kind === "configure") {
      const powers = steps.map(({ power }) => power);
      return { ...at, step: nearest(powers, Math.log10(command.changes.C)) };
    }
    if (slider && "changes" in command && slider[0] in command.changes) {
      return { ...at, sliderStep: nearest(slider[1], command.changes[slider[0]]) };
    }
    if (command.kind !== "look") return at;
    const [openTab, openPanel] = views[at.view].place;
    const { tab = openTab, panel = openPanel, camera = at.camera } = command.changes;
    const exact = views.findIndex(({ place }) => place[0] === tab && place[1] === panel);
    const view = exact < 0 ? views.findIndex(({ place }) => place[0] === tab) : exact;
    return { ...at, view: view < 0 ? at.view : view, camera };
  }

  /** @param {number} scene @returns {Position} */
  #opening(scene) {
    return { scene, step: this.#scenes[scene].own_step, view: 0 };
  }

  /** @param {number} line @returns {any} */
  #item(line) {
    if (!this.#items.has(line)) {
      const [base, patch] = JSON.parse(this.#lines[line]);
      this.#items.set(line, patched(base === null ? null : this.#item(base), patch));
    }
    return this.#items.get(line);
  }
}

/** @param {number[]} values @param {number} wanted @returns {number} Its index. */
function nearest(values, wanted) {
  const gaps = values.map((value) => Math.abs(value - wanted));
  return gaps.indexOf(Math.min(...gaps));
}
