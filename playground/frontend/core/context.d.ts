/** The interfaces between the parts of the front end. */

import type { PlotlyQueue } from "../render/plotly.js";
import type { Theme } from "../render/theme.js";
import type { Block, Message, Reply } from "../types.js";
import type { Store } from "./store.js";

/** Carries messages to Python and replies back. */
export interface Carrier {
  /** Whether messages arrive in order, and Python can send a reply that was not asked for. */
  isReliable: boolean;
  /** Whether a message is still being uploaded. */
  isSending: boolean;
  open(receiver: Receiver): void;
  send(message: Message): void;
  close(): void;
  /** An address from which the browser can load one of the `FILES` in assets.py. */
  fileUrl(name: string): Promise<string>;
}

export type Receiver = Pick<Store, "receive" | "sendAgain">;

/** Everything that belongs to one mounted playground. */
export interface Context {
  root: HTMLElement;
  store: Store;
  carrier: Carrier;
  theme: Theme;
  plotly: PlotlyQueue;
  /** By kind of block. It is passed along because a widget may hold other widgets. */
  widgets: { [B in Block as B["kind"]]: (context: Context, block: B) => Widget<B> };
  /** Aborted when the playground is removed. */
  signal: AbortSignal;
  ownsWindow: boolean;
}

/** An element that is updated in place from each new version of its block. */
export interface Widget<T> {
  node: HTMLElement;
  update(block: T): void;
  remove?(): void;
}
