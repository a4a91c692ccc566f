// The drawing's name, and whether it is saved.

/** @import {App} from "../app.js" */
import { find, findInput } from "../lib/dom.js";
import { bindName, showName } from "../lib/fields.js";
import { computed, effect } from "../lib/signals.js";

const LABELS = {
  connecting: "Connecting…",
  saved: "Saved",
  saving: "Saving…",
  offline: "Offline",
  trouble: "Not saved",
};
const OFFLINE = "The server can’t be reached. Keep drawing: your ink is saved when it is back.";
const UNREACHED = "The server can’t be reached. Is Sketchkin running?";
const NO_ROOM = "The server can’t be reached, and this browser is full. Keep this window open.";
const PATIENCE_MS = 400; // most saves take a few milliseconds, and flashing a label would distract

/** @param {App} app */
export function mountTopBar({ connection, drawing, outbox }) {
  const name = findInput("#drawing-name");
  bindName(name, (text) => connection.ask("rename", { drawing: drawing.id.value, name: text }));
  effect(() => {
    showName(name, drawing.name.value);
    document.title = drawing.name.value ? `${drawing.name.value} · Sketchkin` : "Sketchkin";
  });

  const state = computed(() => {
    if (!drawing.id.value) return "connecting";
    if (!connection.online.value) return "offline";
    if (outbox.trouble.value) return "trouble";
    return outbox.edits.value.length ? "saving" : "saved";
  });
  const [status, label, banner] = [find("#save-state"), find("#save-label"), find("#banner")];
  effect(() => {
    const now = state.value;
    status.dataset.state = now;
    const show = () => {
      status.dataset.shown = now;
      label.textContent = LABELS[now];
    };
    const timer = setTimeout(show, now === "saving" ? PATIENCE_MS : 0);
    return () => clearTimeout(timer);
  });
  effect(() => {
    // Nothing is said of the moment that the first connection takes.
    if (!connection.tried.value) return;
    const advice = outbox.edits.value.length && outbox.atRisk ? NO_ROOM : OFFLINE;
    const away = drawing.id.value ? advice : UNREACHED;
    banner.textContent = connection.online.value ? outbox.trouble.value : away;
  });

  window.addEventListener("beforeunload", (event) => {
    if (outbox.atRisk) event.preventDefault();
  });
}
