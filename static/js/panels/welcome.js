// What an empty page says, and the sample drawings that it offers.

/** @import {App} from "../app.js" */
/** @import {Ink} from "../types.js" */
import { paintInk } from "../canvas/ink-paint.js";
import { find, findAll, findSvg } from "../lib/dom.js";
import { showPicture } from "../lib/picture.js";
import { newId } from "../lib/random.js";
import { computed, effect } from "../lib/signals.js";

const SAMPLE_UNITS = 100; // samples are pen strokes on a square of this side
const SHARE_OF_PAGE = 0.6;
const SAMPLE_PIXEL = 0.2; // in its own units: about a pixel, at the size that it lands
const THUMBNAIL_PX = 72;

/** @param {App} app */
export function mountWelcome(app) {
  const { drawing, wetInk } = app;
  const welcome = find("#welcome");
  const blank = computed(
    () => !drawing.strokes.value.size && !drawing.pending.value.ink.length && !wetInk.value,
  );
  effect(() => {
    welcome.hidden = !drawing.id.value || !blank.value;
  });
  for (const button of findAll("[data-sample]")) offer(app, button);
}

/** @param {App} app @param {HTMLElement} button */
async function offer(app, button) {
  const response = await fetch(`/static/samples/${button.dataset.sample}.json`);
  /** @type {Ink[]} */
  const strokes = await response.json();
  const paint = strokes.flatMap((ink) => [
    ...(ink.style.fill ? [{ d: `M${ink.points.join(" ")}Z`, fill: ink.style.fill }] : []),
    ...paintInk(ink),
  ]);
  showPicture(findSvg("svg", button), paint, [0, 0, SAMPLE_UNITS, SAMPLE_UNITS], THUMBNAIL_PX);
  button.addEventListener("click", () => draw(app, strokes));
  button.toggleAttribute("disabled", false);
}

/** Draws a sample in the middle of the page, as one undo step. @param {App} app @param {Ink[]} strokes */
function draw({ camera, drawing }, strokes) {
  const { width, height } = drawing.page.value;
  const scale = (SHARE_OF_PAGE * Math.min(width, height)) / SAMPLE_UNITS;
  const middle = [width / 2, height / 2];
  const gesture = newId();
  for (const { points, pressure, style } of strokes) {
    drawing.add("draw", {
      gesture,
      points: points.map((value, i) => middle[i % 2] + (value - SAMPLE_UNITS / 2) * scale),
      pressure,
      style: { ...style, width: Number((style.width * scale).toPrecision(2)) },
      pixel: SAMPLE_PIXEL * scale,
    });
  }
  camera.fit(drawing.pageBox.value);
}
