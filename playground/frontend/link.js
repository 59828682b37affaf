/** Carries the protocol's messages: by WebSocket, or where that is blocked, through Streamlit. */

import { patched } from "./patch.js";
import { store } from "./store.js";

/** @import {Message, Reply} from "./types.js" */

const RECONNECT_MS = [300, 1000, 2000, 5000, 15000];
const UNKNOWN_VISIT = 1008; // another copy of the server: only Streamlit can start a visit there

/** Half an emoji would make a whole message unreadable, and hold up every later one.
 * @param {string} _ @param {unknown} value */
const wellFormed = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);

export class Link {
  /** @type {(text: string) => void} */ throughStreamlit = () => {};
  /** @type {WebSocket | null} */ #socket = null;
  #visit = "";
  #failures = 0;
  #timer = 0;

  /** Whether messages arrive in order, and the server can speak unasked. */
  get isReliable() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  get isSending() {
    return this.isReliable && Boolean(this.#socket?.bufferedAmount);
  }

  /** @param {Message} message */
  send(message) {
    const text = JSON.stringify(message, wellFormed);
    if (this.isReliable) this.#socket?.send(text);
    else this.throughStreamlit(text);
  }

  /** A reply that came through Streamlit, which is how a new session makes itself known.
   * @param {Reply} reply */
  take(reply) {
    if (reply.visit !== this.#visit) {
      [this.#visit, this.#failures] = [reply.visit, 0];
      this.#connect();
    }
    store.receive(reply);
  }

  #connect() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    const address = new URL("../preview", import.meta.url).href.replace(/^http/, "ws");
    const socket = (this.#socket = new WebSocket(address));
    /** @type {Reply | undefined} */ let last;
    socket.onopen = () => store.sendAgain();
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      store.receive((last = /** @type {Reply} */ (patched(last, JSON.parse(data)))));
    };
    socket.onclose = ({ code }) => {
      const delay = RECONNECT_MS[Math.min(this.#failures++, RECONNECT_MS.length - 1)];
      this.#timer = setTimeout(() => this.#connect(), delay);
      if (last || code === UNKNOWN_VISIT) store.sendAgain();
    };
  }
}
