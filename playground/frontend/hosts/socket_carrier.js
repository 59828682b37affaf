/** Carries messages on a WebSocket, and on another carrier while that is closed or blocked. */

import { patched } from "../core/json_patch.js";
import { messageText } from "../core/message_text.js";

/** @import {Carrier, Receiver} from "../core/context.js" */
/** @import {Message, Reply} from "../types.js" */

const RECONNECT_MS = [300, 1000, 2000, 5000, 15000];
const UNKNOWN_SESSION = 1008; // another copy of the server: only Streamlit can start a session there

/** @implements {Carrier} */
export class SocketCarrier {
  /** @type {WebSocket | null} */ #socket = null;
  #failures = 0;
  #timer = 0;
  #address;
  #fallback;

  /** @param {string} address @param {Carrier} fallback */
  constructor(address, fallback) {
    this.#address = address;
    this.#fallback = fallback;
    this.fileUrl = fallback.fileUrl;
  }

  get isReliable() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  get isSending() {
    return this.isReliable && Boolean(this.#socket?.bufferedAmount);
  }

  /** A new session makes itself known on the fallback, and gets a new socket.
   * @param {Receiver} receiver */
  open(receiver) {
    let session = "";
    this.#fallback.open({
      sendAgain: () => receiver.sendAgain(),
      receive: (reply) => {
        if (reply.secret !== session) {
          [session, this.#failures] = [reply.secret, 0];
          this.#connect(receiver);
        }
        receiver.receive(reply);
      },
    });
  }

  /** @param {Message} message */
  send(message) {
    if (this.isReliable) this.#socket?.send(messageText(message));
    else this.#fallback.send(message);
  }

  close() {
    this.#disconnect();
    this.#fallback.close();
  }

  #disconnect() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
  }

  /** @param {Receiver} receiver */
  #connect(receiver) {
    this.#disconnect();
    const socket = (this.#socket = new WebSocket(this.#address));
    /** @type {Reply | undefined} */ let last;
    socket.onopen = () => receiver.sendAgain();
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      receiver.receive((last = /** @type {Reply} */ (patched(last, JSON.parse(data)))));
    };
    socket.onclose = ({ code }) => {
      const delay = RECONNECT_MS[Math.min(this.#failures++, RECONNECT_MS.length - 1)];
      this.#timer = setTimeout(() => this.#connect(receiver), delay);
      if (last || code === UNKNOWN_SESSION) receiver.sendAgain();
    };
  }
}
