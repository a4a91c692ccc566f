// How pen samples look before the server has fitted them.

/** @import {Sample} from "../tools/toolbox.js" */
/** @import {Ink, Paint} from "../types.js" */
import { getStroke } from "../../vendor/perfect-freehand/index.mjs";
import { distance } from "../lib/box.js";

export const THINNING = 0.7; // the server's pressure law, so that the fitted stroke is just as wide
// perfect-freehand drops the last 3 units of a line and draws a dot 1 unit long, so its units
// must be small beside the line's width.
const UNITS_IN_WIDTH = 16;

/** @param {Ink} ink @returns {Paint} */
export function paintInk({ points, pressure, style }) {
  const colour = style.colour ?? "none";
  if (!pressure) {
    // The first point is there twice, so that a tap shows as a dot.
    const d = `M${points[0]} ${points[1]}L${points.join(" ")}`;
    return [{ d, fill: "none", stroke: colour, "stroke-width": String(style.width) }];
  }
  const unit = style.width / UNITS_IN_WIDTH;
  const samples = pressure.map((force, i) => ({
    x: points[2 * i] / unit,
    y: points[2 * i + 1] / unit,
    pressure: force,
  }));
  // The library ignores the pressure of a line that has just two samples.
  if (samples.length === 2) samples.push(samples[1]);
  const outline = getStroke(samples.flatMap(withRunUp), {
    size: UNITS_IN_WIDTH,
    thinning: THINNING,
    simulatePressure: false,
    streamline: 0,
    smoothing: 0.1,
    last: true,
  });
  const corners = outline.flat().map((value) => (value * unit).toFixed(3));
  return [{ d: `M${corners.join(" ")}Z`, fill: colour }];
}

/**
 * The outline narrows all the way to a corner, so a long step gets a sample near each of its ends.
 * @param {Sample} to
 * @param {number} index
 * @param {Sample[]} samples
 */
function withRunUp(to, index, samples) {
  const from = samples[index - 1] ?? to;
  const near = UNITS_IN_WIDTH / 2 / distance(from, to);
  if (near > 1 / 3) return [to];
  return [near, 1 - near, 1].map((share) => ({
    x: from.x + share * (to.x - from.x),
    y: from.y + share * (to.y - from.y),
    pressure: from.pressure + share * (to.pressure - from.pressure),
  }));
}
