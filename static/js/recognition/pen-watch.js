// Reads the pen's ink when it lifts, for the chip, and when it holds still, to snap at once.

/** @import {App} from "../app.js" */
/** @import {Ink} from "../types.js" */
/** @import {Offers} from "./offers.js" */
/** @import {Answer} from "./types.js" */
import { distance } from "../lib/box.js";
import { findInput } from "../lib/dom.js";
import { Refusal } from "../lib/refusal.js";
import { computed, effect, preference, untracked } from "../lib/signals.js";

const HOLD_MS = 550;
const TREMBLE_PX = 5; // a hand that holds still moves this much
const RECENT_STROKES = 11;
const PAUSE_MS = 20_000; // after this long, a stroke starts something new

/** @param {App} app @param {Offers} offers */
export function watchPen(app, offers) {
  const { camera, connection, drawing, outbox, style, tools, wetInk } = app;
  const offering = bindSwitch("offer-shapes");
  const holding = bindSwitch("hold-to-snap");
  /** @type {string[]} */
  let recent = [];
  let liftedAt = 0;
  /** @type {{ink: Ink, rest: {x: number, y: number}, timer?: number, held?: Answer} | null} */
  let stroke = null;
  /** Rises whenever the pen moves on, which makes any answer on its way stale. */
  let moment = 0;
  let ruling = false;

  /** @param {Ink} ink @returns {Promise<Answer | null>} null if it came too late */
  async function read({ points }) {
    const [asked, ids] = [moment, recent];
    const line = Array.from({ length: points.length / 2 }, (_, i) =>
      points.slice(2 * i, 2 * i + 2),
    );
    try {
      // The server knows the earlier strokes by their ids, so it must have them first.
      if (outbox.edits.value.some(({ id }) => ids.includes(id))) await outbox.drained();
      const answer = await connection.ask("recognise", { ids, line });
      return asked === moment ? answer : null;
    } catch (error) {
      if (error instanceof Refusal) return null; // nobody asked, so nobody is told
      throw error;
    }
  }

  function stir() {
    moment++;
    clearTimeout(stroke?.timer);
  }

  /** @param {Ink} ink */
  function move(ink) {
    const [x, y] = ink.points.slice(-2);
    if (stroke && distance(stroke.rest, { x, y }) < TREMBLE_PX * camera.pixelMm) {
      stroke.ink = ink;
      return;
    }
    if (!stroke && performance.now() - liftedAt > PAUSE_MS) recent = [];
    const timer = stroke && holding.value ? setTimeout(hold, HOLD_MS) : undefined;
    stir();
    offers.close();
    stroke = { ink, rest: { x, y }, timer };
  }

  async function hold() {
    const answer = stroke && !ruling ? await read(stroke.ink) : null;
    if (!stroke || !answer?.known) return;
    stroke.held = answer;
    offers.preview.value = answer.readings[0];
  }

  /** @param {NonNullable<typeof stroke>} lifted */
  async function lift({ ink, held }) {
    stir();
    stroke = null;
    liftedAt = performance.now();
    const drawn = drawing.pending.value.ink.find(({ points }) => points === ink.points);
    if (!drawn) return offers.close();
    const coming = !held && offering.value ? read(ink) : null;
    recent = [...recent, drawn.id].slice(-RECENT_STROKES);
    const answer = held ?? (await coming);
    if (!answer?.known && !answer?.unsure) return;
    offers.open({ ...answer, ids: [...answer.ids, drawn.id] });
    // Holding is no verdict on the reading, so unlike the chip's Snap it teaches nothing.
    if (held && offers.current.value) await offers.snap(offers.current.value, held.readings[0]);
  }

  effect(() => {
    const ink = wetInk.value;
    untracked(() => {
      if (ink && tools.name.value === "pen") move(ink);
      else if (stroke) lift(stroke);
    });
  });
  // Strokes make one shape only in one colour, on one layer of one drawing.
  const kind = computed(() =>
    [drawing.id.value, style.value.colour, drawing.activeLayer.value?.id].join(),
  );
  kind.subscribe(() => {
    recent = [];
  });
  // A pause while Shift rules a line is for aiming it.
  window.addEventListener("pointermove", ({ shiftKey }) => {
    ruling = shiftKey;
  });
}

/** A checkbox that is on until the user turns it off. @param {string} id */
function bindSwitch(id) {
  const [input, on] = [findInput(`#${id}`), preference(id, true)];
  input.checked = on.value;
  input.addEventListener("change", () => {
    on.value = input.checked;
  });
  return on;
}
