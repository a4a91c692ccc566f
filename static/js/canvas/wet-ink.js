// Ink that the server has not fitted yet: under this pen, on its way, or under another window's.

/** @import {App} from "../app.js" */
/** @import {Ink} from "../types.js" */
import { createSvg, findSvg } from "../lib/dom.js";
import { keyedList } from "../lib/keyed-list.js";
import { paintInto } from "../lib/picture.js";
import { effect } from "../lib/signals.js";
import { paintInk } from "./ink-paint.js";

const PIECE_SAMPLES = 128;

/** @param {App} app */
export function showWetInk({ drawing, otherPens, wetInk }) {
  const showWaiting = keyedList(
    findSvg("#waiting-ink"),
    (/** @type {Ink & {id: string}} */ ink) => ink.id,
    () => {
      const element = createSvg("g");
      return { element, update: inkPainter(element) };
    },
  );
  effect(() => showWaiting([...drawing.pending.value.ink, ...otherPens.value]));

  const showUnderPen = inkPainter(findSvg("#live-ink"));
  effect(() => showUnderPen(wetInk.value));
}

/**
 * Paints a line in pieces, and only those that changed, so that a long one is no slower to follow.
 * @param {Element} parent
 * @returns {(ink: Ink | null) => void}
 */
function inkPainter(parent) {
  const show = keyedList(
    parent,
    (/** @type {Ink} */ _, index) => index,
    () => {
      const element = createSvg("g");
      /** @type {Ink} */
      let painted;
      /** @param {Ink} piece */
      function update(piece) {
        if (painted && same(piece.points, painted.points) && same(piece.pressure, painted.pressure))
          return;
        painted = piece;
        paintInto(element, paintInk(piece));
      }
      return { element, update };
    },
  );
  return (ink) => show(ink ? piecesOf(ink) : []);
}

/** Each piece runs on to the first sample of the next. @param {Ink} ink @returns {Ink[]} */
function piecesOf({ points, pressure, style }) {
  const length = Math.ceil(Math.max(points.length / 2 - 1, 1) / PIECE_SAMPLES);
  return Array.from({ length }, (_, index) => {
    const [start, end] = [index * PIECE_SAMPLES, (index + 1) * PIECE_SAMPLES + 1];
    return {
      points: points.slice(2 * start, 2 * end),
      pressure: pressure?.slice(start, end),
      style,
    };
  });
}

/** @param {number[]} [a] @param {number[]} [b] */
const same = (a = [], b = []) => a.length === b.length && a.every((value, i) => value === b[i]);
