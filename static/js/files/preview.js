// The picture of an export: its size, a machine's order and travel, and marks on what will go wrong.

/** @import {Paint} from "../types.js" */
/** @import {Job, Preview, Problem} from "./types.js" */
import { find, findInput, findSvg, instantiate } from "../lib/dom.js";
import { bindSlider } from "../lib/fields.js";
import { paintInto } from "../lib/picture.js";
import { effect, signal } from "../lib/signals.js";
import { counted, millimetres } from "../lib/words.js";

const MM_PER_INCH = 25.4;

export class PreviewPane {
  #shown = signal(/** @type {Preview | null} */ (null));
  /** How much of the job is drawn, from 0 to 1. */
  #played = signal(1);
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    const slider = findInput("#export-order");
    bindSlider(
      slider,
      () => this.#played.value,
      (share) => {
        this.#played.value = share;
      },
    );
    effect(() => {
      const { paint = [], job } = this.#shown.value ?? {};
      const count = Math.round(this.#played.value * paint.length);
      paintInto(findSvg("#export-ink"), job ? [] : paint);
      paintInto(findSvg("#export-ahead"), job ? merged(paint.slice(count)) : []);
      paintInto(findSvg("#export-tracks"), job ? merged(paint.slice(0, count)) : []);
      findSvg("#export-travel").setAttribute("d", job?.moves.slice(0, count).join("") ?? "");
      const start = job && /^M[^A-Z]*/.exec(paint[count % paint.length]?.d ?? "");
      findSvg("#export-head").setAttribute("d", start ? `${start[0]}h0` : "");
      find("#export-playback").hidden = !job;
      slider.ariaValueText = `${count} of ${counted(paint.length, "path")}`;
    });
  }

  clear() {
    this.#shown.value = null;
    this.#list([]);
    this.#state([]);
    findSvg("#export-sheet").style.visibility = "hidden";
  }

  /** @param {string} message */
  refuse(message) {
    this.clear();
    this.#list([{ kind: "refusal", message, d: "" }]);
  }

  /** @param {Preview} preview @param {Record<string, any>} settings */
  show(preview, { format, dpi }) {
    const { page, job, problems } = preview;
    const sheet = findSvg("#export-sheet");
    sheet.style.visibility = "";
    sheet.setAttribute("viewBox", `0 0 ${page.width} ${page.height}`);
    for (const side of /** @type {const} */ (["width", "height"])) {
      sheet.style.setProperty(`--${side}`, String(page[side]));
    }
    this.#played.value = 1;
    this.#shown.value = preview;
    this.#list(problems);

    const pixels = [page.width, page.height].map((mm) => Math.round((mm / MM_PER_INCH) * dpi));
    this.#state([
      ["Size", millimetres(page)],
      ...(format === "png" ? [["Pixels", pixels.join(" × ")]] : []),
      ...(job ? totals(job) : []),
    ]);
  }

  /** @param {string[][]} facts */
  #state(facts) {
    const rows = facts.map(([name, value]) => {
      const row = instantiate("export-fact");
      [find("dt", row).textContent, find("dd", row).textContent] = [name, value];
      return row;
    });
    find("dl", this.#root).replaceChildren(...rows);
  }

  /** @param {Problem[]} problems */
  #list(problems) {
    const rows = problems.map(({ kind, message }) => {
      const row = instantiate("export-problem");
      row.dataset.kind = kind;
      row.textContent = message;
      return row;
    });
    find("#export-problems").replaceChildren(...rows);
    const marked = problems.filter(({ d }) => d);
    paintInto(
      findSvg("#export-marks"),
      marked.map(({ kind, d }) => ({ "data-kind": kind, d })),
    );
  }
}

/** One element for each tool, so that thousands of paths can be replayed at once. @param {Paint} paint */
function merged(paint) {
  return [...Map.groupBy(paint, ({ stroke }) => stroke)].map(([stroke, paths]) => ({
    stroke,
    d: paths.map(({ d }) => d).join(""),
  }));
}

/** @param {Job} job */
function totals({ paths, length, travel, seconds }) {
  return [
    ["Paths", paths.toLocaleString("en")],
    ["Length", distance(length)],
    ["Travel", distance(travel)],
    ["Time", `about ${duration(seconds)}`],
  ];
}

/** @param {number} mm */
const distance = (mm) => (mm < 1000 ? `${Math.round(mm)} mm` : `${(mm / 1000).toFixed(1)} m`);

/** @param {number} seconds */
function duration(seconds) {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
