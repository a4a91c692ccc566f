// What every list of saved drawings shows of one.

/** @import {Listing} from "../types.js" */
import { find, findAs } from "../lib/dom.js";
import { counted } from "../lib/words.js";

/** @param {HTMLElement} card @param {Listing} listing */
export function describeDrawing(card, { id, rev, modified, strokes }) {
  findAs("img", HTMLImageElement, card).src = `/api/drawings/${id}/thumbnail.svg?rev=${rev}`;
  find(".details", card).textContent =
    `${counted(strokes, "stroke")} · ${when(new Date(modified * 1000))}`;
}

/** @param {Date} date */
function when(date) {
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(undefined, today ? { timeStyle: "short" } : { dateStyle: "medium" });
}
