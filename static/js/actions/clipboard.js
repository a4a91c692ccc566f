// Cut, copy and paste. The clip is kept in the browser, where every window can reach it, because
// a tablet's plain-HTTP page may not use the system's clipboard.

/** @import {App} from "../app.js" */
import { get, set } from "../../vendor/idb-keyval/index.js";
import { centreOf } from "../lib/box.js";
import { isTaken } from "../lib/keys.js";
import { takeUp } from "./edit.js";
import { freeSpot } from "./free-spot.js";

const CLIP_KEY = "sketchkin.v1.clip";

/** @param {App} app */
export function addClipboardCommands(app) {
  const { commands, connection, drawing, outbox, selection } = app;
  const enabled = () => selection.any.value;
  /** A paste that follows a copy at once must wait for it. @type {Promise<unknown>} */
  let copying = Promise.resolve();

  /** @param {boolean} remove */
  async function copy(remove) {
    const [ids, box] = [selection.ids.value, selection.box.value];
    await outbox.drained();
    const { clip } = await connection.ask("copy", { ids });
    await set(CLIP_KEY, { clip, box });
    if (remove) await drawing.edit("remove", { ids });
  }

  /** @param {boolean} remove */
  const startCopy = (remove) => {
    claimSystemClipboard();
    copying = copy(remove);
    return copying.then();
  };

  async function paste() {
    await Promise.allSettled([copying]);
    const held = await get(CLIP_KEY);
    if (!held) return app.notify("There is nothing to paste. Select something and copy it first.");
    const at = centreOf(freeSpot(app, held.box));
    const { ids } = await drawing.add("paste", { clip: held.clip, at: [at.x, at.y] });
    takeUp(app, ids);
  }

  commands.add("Edit", {
    cut: { keys: ["Mod+X"], run: () => startCopy(true), enabled },
    copy: { keys: ["Mod+C"], run: () => startCopy(false), enabled },
    paste: { keys: ["Mod+V"], run: paste, native: true },
  });
  // On the window, so that whatever reads files from the clipboard can claim the event first.
  window.addEventListener("paste", (event) => {
    if (!isTaken(event)) paste();
  });
}

/** Or a picture that was copied earlier, in another program, would win the next paste. */
function claimSystemClipboard() {
  /** @param {ClipboardEvent} event */
  const write = (event) => {
    event.clipboardData?.setData("text/plain", "Sketchkin strokes");
    event.preventDefault();
  };
  document.addEventListener("copy", write);
  document.execCommand("copy");
  document.removeEventListener("copy", write);
}
