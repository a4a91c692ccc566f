// The strokes that other windows on this drawing are making just now.

/** @import {Connection} from "../sync/connection.js" */
/** @import {Ink} from "../types.js" */
/** @import {Drawing} from "./drawing.js" */
import { effect, signal } from "../lib/signals.js";

/** @typedef {Ink & {id: string, client: string, layer: string, end?: boolean}} RemoteInk */

/** @param {Connection} connection @param {Drawing} drawing */
export function followOtherPens(connection, drawing) {
  const strokes = signal(/** @type {RemoteInk[]} */ ([]));
  /** @param {(ink: RemoteInk) => boolean} gone */
  const drop = (gone) => {
    strokes.value = strokes.peek().filter((ink) => !gone(ink));
  };

  connection.on("ink", (/** @type {RemoteInk} */ news) => {
    const before = strokes.value.find((ink) => ink.id === news.id);
    const others = strokes.value.filter((ink) => ink.client !== news.client);
    strokes.value = news.end ? others : [...others, before ? joined(before, news) : news];
  });
  connection.on("left", ({ client }) => drop((ink) => ink.client === client));
  connection.on("change", ({ edit }) => drop((ink) => ink.id === edit));
  effect(() => {
    // Nothing more will be heard of these strokes on another drawing or another connection.
    void [drawing.id.value, connection.online.value];
    drop(() => true);
  });
  return strokes;
}

/** @param {RemoteInk} ink @param {RemoteInk} more @returns {RemoteInk} */
function joined(ink, more) {
  const pressure = ink.pressure?.concat(more.pressure ?? []);
  return { ...ink, points: ink.points.concat(more.points), pressure };
}
