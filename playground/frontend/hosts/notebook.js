/** One display of the notebook's widget. hosts/embedded/notebook.py answers its messages. */

import { element } from "../core/dom.js";
import { gunzip } from "../core/gzip.js";
import { mount } from "../mount.js";
import { ChannelCarrier } from "./channel_carrier.js";

/**
 * @typedef {object} Model What anywidget gives a view.
 * @property {(content: object) => void} send
 * @property {(event: string, listener: (content: any, buffers: any[]) => void) => void} on
 * @property {Model["on"]} off
 */

/** The addresses of the files that this page has been sent. @type {Map<string, string>} */
const files = new Map();

/** @param {Model} model @param {HTMLElement} parent @param {string} style
 * @returns {() => void} Removes the display. */
export function display(model, parent, style) {
  /** @type {Map<string, (() => void)[]>} */ const waiting = new Map();
  const fileUrl = async (/** @type {string} */ name) => {
    if (!files.has(name)) {
      if (!waiting.has(name)) model.send({ kind: "file", name });
      await new Promise((done) => waiting.set(name, [...(waiting.get(name) ?? []), () => done(0)]));
    }
    return /** @type {string} */ (files.get(name));
  };
  const { language } = navigator;
  const carrier = new ChannelCarrier(
    (text) => model.send({ kind: "request", text, language }),
    fileUrl,
  );
  // The style sheet is inside, since marimo puts a widget in a shadow root.
  const holder = element("div", { class: "svm-embedded" }, element("style", {}, style));
  const unmount = mount(holder, carrier);

  /** @param {any} message @param {any[]} buffers */
  const onMessage = async (message, buffers) => {
    if (message.kind === "response") {
      if (!holder.parentNode) parent.replaceChildren(holder);
      carrier.receive(message.text);
    } else if (message.kind === "file") {
      const file = await gunzip(buffers[0], message.type);
      if (!files.has(message.name)) files.set(message.name, URL.createObjectURL(file));
      for (const done of waiting.get(message.name) ?? []) done();
    }
  };
  model.on("msg:custom", onMessage);
  carrier.send();

  return () => {
    model.off("msg:custom", onMessage);
    unmount();
    holder.remove();
    try {
      model.send({ kind: "removed", display: carrier.display });
    } catch {
      // The widget was closed, or its kernel has gone.
    }
  };
}
