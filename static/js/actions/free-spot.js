// Finds room on the page for something that the user gave no place.

/** @import {App} from "../app.js" */
/** @import {Box} from "../types.js" */
import { boxAt, centreOf, distance, grown, intersection, overlap, sizeOf } from "../lib/box.js";

const STEPS = 12; // places tried along each side
const GAP_MM = 3;

/**
 * The place in view for `box` that hides the least ink, as near as may be to where it is.
 * @param {App} app
 * @param {Box} box
 */
export function freeSpot({ camera, drawing }, box) {
  const [view, page] = [camera.pageBox, drawing.pageBox.value];
  const room = overlap(view, page) ? intersection(view, page) : view;
  const size = sizeOf(box);
  const home = centreOf(box);
  const xs = stops(room[0], room[2], size.width, home.x);
  const ys = stops(room[1], room[3], size.height, home.y);
  const ink = drawing.visible.value.map((stroke) => grown(stroke.box, GAP_MM));

  const spots = xs.flatMap((x) =>
    ys.map((y) => {
      const spot = boxAt({ x, y }, size);
      const padded = grown(spot, GAP_MM);
      const hidden = ink.reduce((area, other) => area + overlap(padded, other), 0);
      return { spot, hidden, away: distance({ x, y }, home) };
    }),
  );
  return spots.sort((a, b) => a.hidden - b.hidden || a.away - b.away)[0].spot;
}

/** Centres along one side that keep `length` inside it, `home` among them if it does.
 * @param {number} start @param {number} end @param {number} length @param {number} home */
function stops(start, end, length, home) {
  const [low, high] = [start + length / 2 + GAP_MM, end - length / 2 - GAP_MM];
  if (low >= high) return [(start + end) / 2];
  const even = Array.from({ length: STEPS + 1 }, (_, i) => low + ((high - low) * i) / STEPS);
  return home >= low && home <= high ? [home, ...even] : even;
}
