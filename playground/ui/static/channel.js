/** Transport for previews: one question in flight, and only the newest asked next. */

/** @typedef {{message: object, onAnswer: (answer: any) => void}} Question */

const RECONNECT_MS = [500, 1000, 2000, 5000, 15000];

export class Channel {
  /** @type {WebSocket | null} */ #socket = null;
  /** @type {Question | null} */ #inFlight = null;
  #failures = 0;

  /** @param {() => Question | null} nextQuestion What to ask, at the moment it can be asked. */
  constructor(nextQuestion) {
    this.nextQuestion = nextQuestion;
    this.#connect();
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  ask() {
    if (!this.isOpen || this.#inFlight) return;
    this.#inFlight = this.nextQuestion();
    if (this.#inFlight) this.#socket?.send(JSON.stringify(this.#inFlight.message));
  }

  #connect() {
    const socket = new WebSocket(
      new URL("../preview", import.meta.url).href.replace(/^http/, "ws"),
    );
    this.#socket = socket;
    socket.onopen = () => this.ask();
    socket.onmessage = (event) => {
      const question = this.#inFlight;
      [this.#inFlight, this.#failures] = [null, 0];
      this.ask(); // first, so that Python solves while the browser paints
      question?.onAnswer(JSON.parse(event.data));
    };
    socket.onclose = () => {
      this.#inFlight = null;
      const delay = RECONNECT_MS[Math.min(this.#failures++, RECONNECT_MS.length - 1)];
      setTimeout(() => this.#connect(), delay);
    };
  }
}
