// Ink that the server has not fitted yet: under this pen, on its way, or under another window's.

/** @import {App} from "../app.js" */
/** @import {Ink} from "../types.js" */
import { createSvg, findSvg } from "../lib/dom.js";
import { keyedList } from "../lib/keyed-list.js";
import { paintInto } from "../lib/picture.js";
import { effect, signal } from "../lib/signals.js";
import { paintInk } from "./ink-paint.js";

/** @typedef {Ink & {id: string, client: string, layer: string, end?: boolean}} RemoteInk */

/** @param {App} app */
export function showWetInk(app) {
  const { drawing, wetInk } = app;
  const remote = followOtherPens(app);
  const showWaiting = keyedList(
    findSvg("#waiting-ink"),
    (/** @type {Ink & {id: string}} */ ink) => ink.id,
    () => {
      const element = createSvg("g");
      return { element, update: (ink) => paintInto(element, paintInk(ink)) };
    },
  );
  effect(() => showWaiting([...drawing.pending.value.ink, ...remote.value]));

  const underPen = findSvg("#live-ink");
  effect(() => paintInto(underPen, wetInk.value ? paintInk(wetInk.value) : []));
}

/** @param {App} app */
function followOtherPens({ connection, drawing }) {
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
