/** The component that shows a playground in a Streamlit script. hosts/embedded/script.py says how
 * it shares the work with script_relay.js. */

import { element } from "../core/dom.js";
import { gunzip } from "../core/gzip.js";
import { mount } from "../mount.js";
import { ChannelCarrier } from "./channel_carrier.js";

/**
 * @template Data
 * @typedef {object} Component What Streamlit passes to a component's script.
 * @property {Data & {name: string}} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setStateValue
 */
/** @typedef {Component<{files: Record<string, {type: string, data: string}>}>} Page */
/** @typedef {Component<{response: string}>} Relay */

// A rerun that moves the playground replaces its element. Edits on their way must outlive that.
const KEEP_MS = 10_000;

/** @type {Map<string, ScriptPlayground>} */ const playgrounds = new Map();

/** The files that this page has asked for.
 * @type {Map<string, {url: Promise<string>, arrive?: (file: Promise<Blob>) => void}>} */
const files = new Map();

class ScriptPlayground {
  holder = element("div", { class: "svm-embedded" });
  /** @type {Relay | null} */ #relay = null;
  #lifetime = new AbortController();
  #page;

  /** @param {Page} page */
  constructor(page) {
    const { signal } = this.#lifetime;
    this.#page = page;
    const carrier = new ChannelCarrier(
      (request) => this.#relay?.setStateValue("request", request),
      (name) => this.#fileUrl(name),
    );
    signal.onabort = mount(this.holder, carrier);
    const onRelay = (/** @type {any} */ { detail }) => {
      this.#relay = detail;
      carrier.receive(detail.data.response);
    };
    document.addEventListener(page.data.name, onRelay, { signal });
  }

  /** @param {Page} page */
  update(page) {
    this.#page = page;
    const isMoved = this.holder.parentNode !== page.parentElement;
    if (isMoved) page.parentElement.append(this.holder);
    /** @type {any} */ (document.getElementById(page.data.name))?.announce();
    for (const [name, { type, data }] of Object.entries(page.data.files)) {
      const file = files.get(name);
      file?.arrive?.(gunzip(data, type));
      delete file?.arrive;
    }
    const hasFiles = Object.keys(page.data.files).length > 0;
    if (hasFiles || (isMoved && missingFiles().length > 0)) this.#askForFiles();
  }

  removeIfDetached() {
    if (this.holder.isConnected) return;
    playgrounds.delete(this.#page.data.name);
    this.#lifetime.abort();
  }

  /** @param {string} name */
  #fileUrl(name) {
    let file = files.get(name);
    if (!file) {
      /** @type {any} */ let arrive;
      const url = new Promise((resolve) => (arrive = resolve)).then(URL.createObjectURL);
      files.set(name, (file = { url, arrive }));
      this.#askForFiles();
    }
    return file.url;
  }

  #askForFiles() {
    this.#page.setStateValue("wanted", missingFiles());
  }
}

const missingFiles = () => [...files].filter(([, file]) => file.arrive).map(([name]) => name);

/** Streamlit calls this whenever the data change, and what it returns when the element goes.
 * @param {Page} page */
export default function (page) {
  const playground = playgrounds.get(page.data.name) ?? new ScriptPlayground(page);
  playgrounds.set(page.data.name, playground);
  playground.update(page);
  return () => setTimeout(() => playground.removeIfDetached(), KEEP_MS);
}
