// Which drawing this window has open. The address's fragment names it.

/** @import {App} from "../app.js" */
import { Refusal } from "../lib/refusal.js";
import { batch } from "../lib/signals.js";
import { RETRY_MS } from "./outbox.js";

/** @param {string} id */
export function goToDrawing(id) {
  location.hash = id;
}

/** @param {App} app */
export function followAddress({ connection, drawing, outbox, variations, notify }) {
  /** @param {string} [id] with none, the drawing that was changed last */
  async function open(id) {
    try {
      await connection.ask("open", { drawing: id });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notify(error.message);
      if (!error.retry && id) await open();
      else if (error.retry && connection.online.value) setTimeout(openAddressed, RETRY_MS);
    }
  }

  const openAddressed = () => open(location.hash.slice(1) || undefined);
  connection.on("connect", openAddressed);
  window.addEventListener("hashchange", openAddressed);
  connection.on("notice", ({ message }) => notify(message));
  connection.on("opened", (opened) => {
    history.replaceState(null, "", `#${opened.drawing}`);
    batch(() => {
      variations.resume(opened.drawing, opened.view);
      drawing.load(opened);
    });
  });
  connection.on("deleted", () => open());
  connection.on("change", (change) => {
    // In one batch, so that live ink and the fitted stroke swap within a frame.
    batch(() => {
      if (change.drawing === drawing.id.value) drawing.apply(change);
      outbox.settle(change.edit);
    });
  });
}
