// Continue: after a few like strokes in a row or ring, ghosts show where the next would go.

/** @import {App} from "../app.js" */
/** @import {Stamp} from "./types.js" */
import { around, centreOf, contains, distance, grown, mapped } from "../lib/box.js";
import { find, findInput, findSvg } from "../lib/dom.js";
import { bindCheckbox } from "../lib/fields.js";
import { isTaken } from "../lib/keys.js";
import { ignoreRefusal } from "../lib/refusal.js";
import { computed, effect, preference, signal, untracked } from "../lib/signals.js";
import { isDrag } from "../tools/select.js";
import { bare, stampList } from "./stamps.js";

const PEN_REST_MS = 250;
const REACH_PX = 8;

/** @param {App} app */
export function offerToContinue(app) {
  const { camera, commands, connection, drawing, outbox, tools, wetInk } = app;
  const wanted = preference("continue", true);
  const ghosts = signal(/** @type {Stamp[]} */ ([]));
  /** The edit after which an offer is due. Any other change to the drawing ends the offer. */
  const lastDrawn = signal("");
  bindCheckbox(
    findInput("#offer-continue"),
    () => wanted.value,
    (on) => Object.assign(wanted, { value: on }),
  );

  const own = new Set();
  outbox.edits.subscribe((edits) => {
    for (const edit of edits) if (edit.op === "draw" || edit.own) own.add(edit.id);
  });
  connection.on("change", ({ edit, put, remove }) => {
    if (own.delete(edit)) lastDrawn.value = edit;
    else if (put.length || remove.length) lastDrawn.value = "";
  });
  drawing.id.subscribe(() => Object.assign(lastDrawn, { value: "" }));

  const due = computed(() => (wanted.value && tools.name.value === "pen" ? lastDrawn.value : ""));
  effect(() => {
    ghosts.value = [];
    if (!due.value) return;
    const stopper = new AbortController();
    const timer = setTimeout(async () => {
      if (wetInk.value) return;
      const offer = await connection.errand("continue", {}, stopper).catch(ignoreRefusal);
      if (offer) ghosts.value = offer.ghosts;
    }, PEN_REST_MS);
    return () => {
      clearTimeout(timer);
      stopper.abort();
    };
  });

  /** Takes the ghosts up to and with the one at `last`. */
  function accept(last = ghosts.value.length - 1) {
    drawing.add("stamp", { stamps: bare(ghosts.value.slice(0, last + 1)), own: true });
    ghosts.value = [];
  }
  const enabled = () => ghosts.value.length > 0;
  commands.add("Tools", {
    continue: { keys: ["Tab"], native: true, run: accept, enabled },
    "dismiss-ghosts": {
      keys: ["Escape"],
      run: () => Object.assign(lastDrawn, { value: "" }),
      enabled,
    },
  });
  // Only while no control has the focus, so that Tab still moves between controls.
  document.addEventListener("keydown", (event) => {
    const plain = event.key === "Tab" && !event.shiftKey && event.target === document.body;
    if (!plain || !enabled() || isTaken(event)) return;
    event.preventDefault();
    accept();
  });

  tools.wrap("pen", (start, press) => {
    const [gesture, tapped] = [
      press(),
      ghostAt(ghosts.value, start.page, REACH_PX * camera.pixelMm),
    ];
    if (!gesture || tapped < 0) return gesture;
    let dragged = false;
    return {
      move(pointer) {
        dragged ||= isDrag(start, pointer);
        gesture.move(pointer);
      },
      cancel: () => gesture.cancel(),
      finish() {
        if (dragged || !enabled()) return gesture.finish();
        gesture.cancel();
        accept(tapped);
      },
    };
  });

  const show = stampList(findSvg("#ghosts"));
  effect(() => {
    const now = ghosts.value;
    untracked(() => show(now));
    find("#continue-offer").hidden = !now.length;
  });
}

/** The index of the nearest ghost whose box holds the point, or -1.
 * @param {Stamp[]} ghosts @param {import("../types.js").Point} point @param {number} reach */
function ghostAt(ghosts, point, reach) {
  const distances = ghosts.map(({ box, matrix }) => {
    const onPage = grown(mapped(box, new DOMMatrix(matrix)), reach);
    return contains(onPage, around([point])) ? distance(point, centreOf(onPage)) : Infinity;
  });
  const least = Math.min(...distances);
  return least < Infinity ? distances.indexOf(least) : -1;
}
