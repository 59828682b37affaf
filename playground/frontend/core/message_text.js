/** A message to Python, as JSON. */

/** @import {Message} from "../types.js" */

/** A message as JSON. Half an emoji would make it unreadable to Python, and so hold up every
 * later message, so a lone surrogate is replaced. @param {Message} message */
export const messageText = (message) =>
  JSON.stringify(message, (_, value) =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value,
  );
