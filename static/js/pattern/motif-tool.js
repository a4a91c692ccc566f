// The pattern tool: click a motif in any repeat, and reroll, lock, move or delete it.

/** @import {App} from "../app.js" */
/** @import {Pointer} from "../tools/toolbox.js" */
/** @import {Point} from "../types.js" */
/** @import {Studio} from "./index.js" */
/** @import {Placement} from "./types.js" */
import { paintAt } from "../canvas/hit.js";
import { around, centreOf, contains, distance, grown, mapped, moveBy, sizeOf } from "../lib/box.js";
import { createSvg, find, findSvg, instantiate } from "../lib/dom.js";
import { keyedList } from "../lib/keyed-list.js";
import { paintInto } from "../lib/picture.js";
import { computed, effect, signal } from "../lib/signals.js";
import { isDrag } from "../tools/select.js";
import { recoloured, repeatsIn } from "./repeat.js";

const REACH_PX = 4;
const FRAME_GAP_PX = 4;

/** A motif, and the shift to the repeat of it that was clicked. @typedef {{id: number, shift: Point}} Choice */

/** @param {App} app @param {Studio} studio */
export function addMotifTool(app, studio) {
  const { camera, commands, connection, drawing, outbox, selection, tools } = app;
  const { arrangement, prints, shown } = studio;
  const choice = signal(/** @type {Choice | null} */ (null));
  const chosen = computed(() =>
    shown.value
      ? arrangement.placements.value.find(({ id }) => id === choice.value?.id)
      : undefined,
  );
  const target = () => ({ stamp: arrangement.stamp, motif: choice.value?.id });
  /** @param {string} action @param {object} [fields] */
  const tweak = (action, fields) => drawing.edit("motif", { ...target(), do: action, ...fields });

  /** @param {Pointer} start @param {Choice} held */
  function dragging(start, held) {
    let by = { x: 0, y: 0 };
    const shift = () => ({ x: held.shift.x + by.x, y: held.shift.y + by.y });
    return {
      /** @param {Pointer} pointer */
      move(pointer) {
        if (prints.lifted.value === null && (!isDrag(start, pointer) || chosen.value?.locked))
          return;
        by = { x: pointer.page.x - start.page.x, y: pointer.page.y - start.page.y };
        prints.lifted.value = held.id;
        choice.value = { id: held.id, shift: shift() };
      },
      async finish() {
        const [before, field] = [chosen.value, arrangement.field.value];
        if (prints.lifted.value === null || !before || !field) return;
        const [x, y] = [before.matrix[4] + shift().x, before.matrix[5] + shift().y];
        // The motif may come back as another of its repeats, and the frame must stay where it is.
        const stop = chosen.subscribe((now) => {
          if (!now || now === before) return;
          choice.value = { id: held.id, shift: { x: x - now.matrix[4], y: y - now.matrix[5] } };
        });
        await tweak("move", { by: [by.x, by.y] })
          .then(() => arrangement.shown())
          .finally(() => {
            stop();
            prints.lifted.value = null;
          });
      },
      cancel() {
        prints.lifted.value = null;
        choice.value = held;
      },
    };
  }

  tools.add("pattern", {
    keys: ["T"],
    enter: () => selection.set([]),
    press(pointer) {
      if (prints.lifted.value !== null) return undefined;
      choice.value = arrangement.whole.value ? motifAt(studio, pointer.page, camera) : null;
      return choice.value ? dragging(pointer, choice.value) : tools.press("hand", pointer);
    },
  });

  const any = () => Boolean(chosen.value) && arrangement.whole.value;
  const free = () => any() && !chosen.value?.locked;
  commands.add("Pattern", {
    "reroll-motif": {
      keys: ["R"],
      async run() {
        const motif = target();
        await outbox.drained();
        await connection.errand("reroll", motif);
      },
      enabled: free,
    },
    "lock-motif": {
      keys: ["L"],
      run: () => tweak(chosen.value?.locked ? "unlock" : "lock"),
      enabled: any,
      pressed: () => Boolean(chosen.value?.locked),
    },
    "delete-motif": { keys: ["Delete", "Backspace"], run: () => tweak("remove"), enabled: free },
  });

  // Another design numbers its motifs afresh.
  effect(() => {
    if (!arrangement.whole.value || !chosen.value) choice.value = null;
  });
  effect(() => {
    find("#with-motif").hidden = !chosen.value;
    find("#without-motif").hidden = Boolean(chosen.value);
  });
  showChosen(app, studio, chosen, choice);
  showLocks(app, studio);
}

/**
 * The motif whose ink is under the point, or else the nearest whose box is.
 * @param {Studio} studio @param {Point} point @param {App["camera"]} camera
 * @returns {Choice | null}
 */
function motifAt({ arrangement }, point, camera) {
  const [field, spot] = [
    arrangement.field.value,
    grown(around([point]), REACH_PX * camera.pixelMm),
  ];
  const near = arrangement.placements.value.flatMap(({ id, key, matrix }) => {
    const picture = arrangement.pictures.get(key);
    if (!picture || !field) return [];
    const toPage = new DOMMatrix(matrix);
    const pixels = Math.hypot(toPage.a, toPage.b) * camera.scale.value;
    return repeatsIn(field, mapped(picture.box, toPage), spot).flatMap((shift) => {
      const own = toPage.inverse().transformPoint({ x: point.x - shift.x, y: point.y - shift.y });
      if (!contains(grown(picture.box, REACH_PX / pixels), around([own]))) return [];
      const inked = paintAt(own, REACH_PX, pixels)(picture.paint);
      return [{ id, shift, rank: inked ? 0 : distance(own, centreOf(picture.box)) }];
    });
  });
  return near.reverse().sort((a, b) => a.rank - b.rank)[0] ?? null;
}

/**
 * @param {App} app
 * @param {Studio} studio
 * @param {{value: Placement | undefined}} chosen
 * @param {{value: Choice | null}} choice
 */
function showChosen({ camera }, { arrangement, designer, prints }, chosen, choice) {
  const group = findSvg("#chosen-motif");
  const [ink, frame] = [group.appendChild(createSvg("g")), group.appendChild(createSvg("rect"))];
  effect(() => {
    const [placement, shift] = [chosen.value, choice.value?.shift];
    const picture = placement && arrangement.pictures.get(placement.key);
    group.style.display = picture ? "" : "none";
    if (!picture || !shift) return;
    const matrix = moveBy(shift.x, shift.y).multiply(new DOMMatrix(placement.matrix));
    const box = grown(
      picture.box,
      (FRAME_GAP_PX * camera.pixelMm) / Math.hypot(matrix.a, matrix.b),
    );
    const { x, y, scale } = camera.view.value;
    group.setAttribute("transform", String(moveBy(x, y).scale(scale).multiply(matrix)));
    for (const [name, value] of Object.entries({ x: box[0], y: box[1], ...sizeOf(box) })) {
      frame.setAttribute(name, String(value));
    }
    // A lifted motif stays in the overlay until the pattern under it has been painted again.
    const inPrint = prints.whole.value?.job.placements.includes(placement);
    const lifted = prints.lifted.value !== null || !inPrint;
    paintInto(ink, lifted ? recoloured(picture.paint, designer.colours.value) : []);
  });
}

/** @param {App} app @param {Studio} studio */
function showLocks({ camera }, { arrangement, shown }) {
  const show = keyedList(
    find("#motif-locks"),
    (/** @type {Point} */ _, index) => index,
    () => {
      const element = instantiate("motif-lock");
      return {
        element,
        update: ({ x, y }) => element.style.setProperty("translate", `${x}px ${y}px`),
      };
    },
  );
  const locked = computed(() => arrangement.placements.value.filter((each) => each.locked));
  effect(() => {
    const centres = shown.value ? locked.value.map(({ matrix: [, , , , x, y] }) => ({ x, y })) : [];
    show(centres.map((centre) => centreOf(camera.toScreen(around([centre])))));
  });
}
