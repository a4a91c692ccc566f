// Everything that a button or a key can do. A command's buttons carry `data-command="its-id"`,
// and its label is theirs, so no shortcut can lack a button.

import { find, findAll } from "./lib/dom.js";
import { isTaken, keyCaps, namesOf } from "./lib/keys.js";
import { effect } from "./lib/signals.js";

/**
 * @typedef {object} Command
 * @property {() => unknown} run
 * @property {string[]} [keys] such as "Mod+Shift+Z"
 * @property {boolean} [native] its key is left to the browser, which answers with an event
 * @property {() => boolean} [enabled]
 * @property {() => boolean} [pressed]
 */

export class Commands {
  /** The commands that have keys, by the help sheet's sections.
   * @type {Map<string, {label: string, keys: string[]}[]>} */
  shortcuts = new Map();
  /** Of the commands that share a key, the first that is enabled gets it. @type {Map<string, Command[]>} */
  #byKey = new Map();

  constructor() {
    document.addEventListener("keydown", (event) => {
      if (isTaken(event)) return;
      const sharing = namesOf(event)
        .map((name) => this.#byKey.get(name))
        .find(Boolean);
      const command = sharing?.find((each) => each.enabled?.()) ?? sharing?.[0];
      if (!command || command.native) return;
      const enabled = command.enabled?.() ?? true;
      // Mod+D with nothing selected must not bookmark the page.
      if (enabled || event.ctrlKey || event.metaKey) event.preventDefault();
      if (enabled) command.run();
    });
  }

  /** @param {string} section @param {Record<string, Command>} commands by id */
  add(section, commands) {
    for (const [id, command] of Object.entries(commands)) {
      const selector = `[data-command="${id}"]`;
      const label = command.keys && labelOf(find(selector));
      for (const button of findAll(selector)) bindButton(button, command);
      if (!command.keys || !label) continue;
      for (const key of command.keys)
        this.#byKey.set(key, [...(this.#byKey.get(key) ?? []), command]);
      const shortcut = { label, keys: command.keys };
      this.shortcuts.set(section, [...(this.shortcuts.get(section) ?? []), shortcut]);
    }
  }
}

/** @param {HTMLElement} button */
const labelOf = (button) => button.ariaLabel ?? (button.textContent.trim() || button.title);

/** @param {HTMLElement} button @param {Command} command */
function bindButton(button, { run, keys, enabled, pressed }) {
  button.addEventListener("click", () => run());
  if (keys) {
    button.dataset.keys = keyCaps(keys[0]).join(" ");
    button.title = `${labelOf(button)} (${button.dataset.keys})`;
  }
  effect(() => {
    if (enabled) button.toggleAttribute("disabled", !enabled());
    if (pressed) button.ariaPressed = String(pressed());
  });
}
