// The tools, and which one is in hand. A tool rests until it is pressed; then its gesture follows
// the pointer until it finishes, as one undo step, or is cancelled.

/** @import {Commands} from "../commands.js" */
/** @import {Point} from "../types.js" */
import { findAll } from "../lib/dom.js";
import { effect, signal } from "../lib/signals.js";

/** @typedef {Point & {pressure: number}} Sample */

/**
 * @typedef {object} Pointer
 * @property {string} type "mouse", "pen" or "touch"
 * @property {Point} screen
 * @property {Point} page
 * @property {Sample[]} samples every page point reported since the last event
 * @property {boolean} shift
 * @property {boolean} alt
 * @property {boolean} mod
 * @property {string} [handle] the selection's handle under the pointer
 */

/** @typedef {{move(pointer: Pointer): void, finish(): void, cancel(): void}} Gesture */

/**
 * @typedef {object} Tool
 * @property {string[]} keys
 * @property {(pointer: Pointer) => Gesture | undefined} press
 * @property {(pointer: Pointer) => void} [hover]
 * @property {() => void} [enter]
 */

export class Toolbox {
  name = signal("pen");
  /** @type {Map<string, Tool>} */
  #tools = new Map();
  #commands;

  /** @param {Commands} commands */
  constructor(commands) {
    this.#commands = commands;
  }

  /**
   * Its button is the command `tool-NAME`, and its options bar has `data-tool-options="NAME"`.
   * @param {string} name
   * @param {Tool} tool
   */
  add(name, tool) {
    const inHand = () => this.name.value === name;
    this.#tools.set(name, tool);
    this.#commands.add("Tools", {
      [`tool-${name}`]: { keys: tool.keys, run: () => this.choose(name), pressed: inHand },
    });
    effect(() => {
      for (const bar of findAll(`[data-tool-options="${name}"]`)) bar.hidden = !inHand();
    });
  }

  /**
   * Lets a feature stand between the pointer and a tool that has been added.
   * @param {string} name
   * @param {(pointer: Pointer, press: () => Gesture | undefined) => Gesture | undefined} around
   */
  wrap(name, around) {
    const tool = /** @type {Tool} */ (this.#tools.get(name));
    this.#tools.set(name, { ...tool, press: (at) => around(at, () => tool.press(at)) });
  }

  /** @param {string} name */
  choose(name) {
    this.name.value = name;
    this.#tools.get(name)?.enter?.();
  }

  /** @param {string} name @param {Pointer} pointer */
  press(name, pointer) {
    return this.#tools.get(name)?.press(pointer);
  }

  /** @param {Pointer} pointer */
  hover(pointer) {
    this.#tools.get(this.name.value)?.hover?.(pointer);
  }
}
