/** The browser's end of hosts/embedded/channel.py, which a notebook and a script both use. */

import { patched } from "../core/json_patch.js";
import { messageText } from "../core/message_text.js";

/** @import {Carrier, Receiver} from "../core/context.js" */
/** @import {Message, Reply} from "../types.js" */

/** @implements {Carrier} */
export class ChannelCarrier {
  // A kernel or a script answers only when it is free, and background work cannot speak first.
  isReliable = false;
  isSending = false;
  /** Tells this display from others of the same playground. */
  display = Math.random().toString(36).slice(2);
  /** @type {Receiver | null} */ #receiver = null;
  /** @type {Reply | null} */ #last = null;
  #counters = { acknowledged: 0, revision: 0 };
  #post;

  /** @param {(request: string) => void} post @param {Carrier["fileUrl"]} fileUrl */
  constructor(post, fileUrl) {
    this.#post = post;
    this.fileUrl = fileUrl;
  }

  /** @param {Receiver} receiver */
  open(receiver) {
    this.#receiver = receiver;
  }

  /** Without a message, this only asks for a frame. @param {Message} [message] */
  send(message) {
    const serial = this.#last?.serial ?? null;
    const text = message ? messageText(message) : null;
    this.#post(`{"display":"${this.display}","serial":${serial},"message":${text}}`);
  }

  /** @param {string} response */
  receive(response) {
    const { display, base, patch } = JSON.parse(response);
    if (base !== null && base !== this.#last?.serial) {
      // Either this response was seen before, or the one that it builds on never came.
      if (!this.#last) this.send();
      else if (base > this.#last.serial) this.#receiver?.sendAgain();
      return;
    }
    /** @type {Reply} */ const reply = patched(this.#last, patch);
    if (reply.secret !== this.#last?.secret) this.#counters = { acknowledged: 0, revision: 0 };
    else if (reply.serial <= this.#last.serial) return;
    if (display === this.display) {
      this.#counters = { acknowledged: reply.acknowledged, revision: reply.revision };
    }
    this.#last = reply;
    this.#receiver?.receive({ ...reply, ...this.#counters });
  }

  close() {
    this.#receiver = null;
  }
}
