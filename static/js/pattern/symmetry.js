// Mirror and radial drawing. The pen's stroke is copied at once; the copies may then be varied.

/** @import {App} from "../app.js" */
/** @import {Ink, Point} from "../types.js" */
import { paintInk } from "../canvas/ink-paint.js";
import { centreOf, scaleAbout, sizeOf, turnAbout } from "../lib/box.js";
import { createSvg, find, findInput, findSvg } from "../lib/dom.js";
import { bindCheckbox, bindSlider } from "../lib/fields.js";
import { paintInto } from "../lib/picture.js";
import { Refusal } from "../lib/refusal.js";
import { computed, effect, preference, signal } from "../lib/signals.js";

/** @param {App} app */
export function addSymmetry(app) {
  const { commands, connection, drawing, tools, wetInk } = app;
  const mode = signal("off");
  const options = preference("symmetry", { ways: 6, mirrored: false, varied: true });
  const moved = signal(/** @type {Point | null} */ (null));
  const moving = signal(false);
  const centre = computed(() => moved.value ?? centreOf(drawing.pageBox.value));
  const ways = computed(() => (mode.value === "radial" ? options.value.ways : 1));
  const matrices = computed(() => {
    if (mode.value === "off") return [];
    const sides = mode.value === "mirror" || options.value.mirrored ? [1, -1] : [1];
    const turns = Array.from({ length: ways.value }, (_, i) => (360 * i) / ways.value);
    const at = centre.value;
    return turns
      .flatMap((turn) => sides.map((x) => turnAbout(at, turn).multiply(scaleAbout(at, x, 1))))
      .slice(1);
  });

  /** Strokes that have been lifted, and whose copies have not come yet. */
  const waiting = signal(/** @type {Ink[]} */ ([]));
  /** One stroke is learned at a time, or each would stop the one before. */
  let varying = Promise.resolve();

  /** @param {Ink & {id: string}} ink */
  async function copy(ink) {
    const flat = matrices.value.map(({ a, b, c, d, e, f }) => [a, b, c, d, e, f]);
    const { varied } = options.value;
    waiting.value = [...waiting.value, ink];
    const { ids } = await drawing
      .edit("reflect", { stroke: ink.id, matrices: flat, gesture: ink.id })
      .finally(() => {
        waiting.value = waiting.value.filter((other) => other !== ink);
      });
    if (!varied) return;
    varying = varying
      .then(() => connection.errand("varyCopies", { stroke: ink.id, copies: ids }))
      .catch((error) =>
        error instanceof Refusal ? app.notify(error.message) : reportError(error),
      );
  }

  tools.wrap("pen", (pointer, press) => {
    if (moving.value) {
      moved.value = pointer.page;
      /** @param {{page: Point}} to */
      const move = ({ page }) => Object.assign(moved, { value: page });
      const finish = () => Object.assign(moving, { value: false });
      return { move, finish, cancel: finish };
    }
    const gesture = press();
    if (!gesture || mode.value === "off") return gesture;
    return {
      move: (to) => gesture.move(to),
      cancel: () => gesture.cancel(),
      finish() {
        const points = wetInk.value?.points;
        gesture.finish();
        const drawn = drawing.pending.value.ink.find((ink) => ink.points === points);
        if (drawn) copy(drawn);
      },
    };
  });

  for (const name of ["off", "mirror", "radial"]) {
    const run = () => Object.assign(mode, { value: name });
    commands.add("Tools", { [`symmetry-${name}`]: { run, pressed: () => mode.value === name } });
  }
  commands.add("Tools", {
    "move-centre": {
      run() {
        moving.value = true;
        find("#symmetry-popover").hidePopover();
        app.notify("Click where the centre should be.");
      },
      enabled: () => mode.value !== "off",
    },
  });
  drawing.id.subscribe(() => {
    moved.value = null;
  });
  bindOptions(options, mode);
  showCopies(matrices, () => (wetInk.value ? [...waiting.value, wetInk.value] : waiting.value));
  effect(() => {
    const on = mode.value !== "off" && tools.name.value === "pen";
    const { width, height } = sizeOf(drawing.pageBox.value);
    const spokes = on ? Math.max(ways.value, 2) : 0;
    paintInto(
      findSvg("#symmetry-guides"),
      guides(centre.value, spokes, Math.hypot(width, height) / 2),
    );
  });
}

/**
 * @param {{value: {ways: number, mirrored: boolean, varied: boolean}}} options
 * @param {{value: string}} mode
 */
function bindOptions(options, mode) {
  /** @param {string} name @returns {(value: unknown) => void} */
  const write = (name) => (value) => {
    options.value = { ...options.value, [name]: value };
  };
  bindSlider(findInput("#symmetry-ways"), () => options.value.ways, write("ways"));
  for (const name of /** @type {const} */ (["mirrored", "varied"])) {
    bindCheckbox(findInput(`#symmetry-${name}`), () => options.value[name], write(name));
  }
  effect(() => {
    find("#symmetry-ways-value").textContent = String(options.value.ways);
    find("#symmetry-radial-options").hidden = mode.value !== "radial";
    find("#symmetry-button").classList.toggle("on", mode.value !== "off");
  });
}

/** @param {{value: DOMMatrix[]}} matrices @param {() => Ink[]} inks */
function showCopies(matrices, inks) {
  effect(() => {
    const copies = matrices.value.map((matrix) => {
      const copy = createSvg("use");
      copy.setAttribute("href", "#symmetry-ink");
      copy.setAttribute("transform", String(matrix));
      return copy;
    });
    findSvg("#symmetry-copies").replaceChildren(...copies);
  });
  const source = findSvg("#symmetry-ink");
  effect(() => paintInto(source, matrices.value.length ? inks().flatMap(paintInk) : []));
}

/** @param {Point} centre @param {number} spokes @param {number} length */
function guides(centre, spokes, length) {
  return Array.from({ length: spokes }, (_, i) => ({
    d: `M${centre.x} ${centre.y}v${-length}`,
    transform: String(turnAbout(centre, (360 * i) / spokes)),
  }));
}
