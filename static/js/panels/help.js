// The help sheet. Its shortcuts are listed from the commands themselves.

/** @import {App} from "../app.js" */
import { find, findAll, findAs, instantiate } from "../lib/dom.js";
import { keyCaps } from "../lib/keys.js";

/** @param {App} app */
export function mountHelp({ commands }) {
  const dialog = findAs("#help-dialog", HTMLDialogElement);
  for (const chord of findAll("[data-chord]", dialog)) showKeys(chord, [chord.dataset.chord ?? ""]);

  function open() {
    const sections = Array.from(commands.shortcuts, ([title, shortcuts]) => {
      const section = instantiate("help-section");
      find("h3", section).textContent = title;
      find("dl", section).append(...shortcuts.map(createRow));
      return section;
    });
    find("#shortcuts").replaceChildren(...sections);
    dialog.showModal();
  }
  commands.add("Drawing", { help: { keys: ["?"], run: open } });
}

/** @param {{label: string, keys: string[]}} shortcut */
function createRow({ label, keys }) {
  const row = instantiate("help-row");
  find("dt", row).textContent = label;
  // Of several chords the first is enough; single keys fit side by side.
  showKeys(find("dd", row), keys.every((key) => key.length === 1) ? keys : keys.slice(0, 1));
  return row;
}

/** @param {HTMLElement} element @param {string[]} chords */
function showKeys(element, chords) {
  const caps = chords.map((chord) =>
    keyCaps(chord).map((cap) => Object.assign(document.createElement("kbd"), { textContent: cap })),
  );
  element.prepend(...caps.flatMap((keys, index) => (index ? ["or", ...keys] : keys)));
}
