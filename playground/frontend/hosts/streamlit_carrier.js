/** Carries messages on a Streamlit component's trigger, and replies in its data. A rerun may drop
 * a message, and Python cannot speak first, so the store repeats and polls. */

import { messageText } from "../core/message_text.js";

/** @import {Carrier, Receiver} from "../core/context.js" */
/** @import {Message} from "../types.js" */
/**
 * @typedef {object} Component What Streamlit passes to a component's script.
 * @property {{reply: string}} data
 * @property {HTMLElement | ShadowRoot} parentElement
 * @property {(name: string, value: string) => void} setTriggerValue
 */

/** @implements {Carrier} */
export class StreamlitCarrier {
  isReliable = false;
  isSending = false;
  /** @type {Component | null} */ #component = null;
  /** @type {Receiver | null} */ #receiver = null;

  /** @param {Carrier["fileUrl"]} fileUrl */
  constructor(fileUrl) {
    this.fileUrl = fileUrl;
  }

  /** @param {Receiver} receiver */
  open(receiver) {
    this.#receiver = receiver;
  }

  /** @param {Component} component */
  update(component) {
    this.#component = component;
    this.#receiver?.receive(JSON.parse(component.data.reply));
  }

  /** @param {Message} message */
  send(message) {
    this.#component?.setTriggerValue("message", messageText(message));
  }

  close() {
    this.#component = this.#receiver = null;
  }
}
