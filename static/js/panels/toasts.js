// Short messages in the corner of the window.

import { find, instantiate, onAction } from "../lib/dom.js";
import { Refusal } from "../lib/refusal.js";

const SHOWN_MS = 8000;

/** Returns a function that shows a message. Uncaught refusals are shown too. */
export function createToasts() {
  const tray = find("#toasts");
  tray.showPopover();

  /** @param {string} message */
  function notify(message) {
    const toast = instantiate("toast");
    find("p", toast).textContent = message;
    onAction(toast, "dismiss", () => toast.remove());
    for (const other of [...tray.children]) {
      if (other.textContent === toast.textContent) other.remove();
    }
    // Showing the tray anew lifts it above any dialog that has opened since.
    tray.hidePopover();
    tray.showPopover();
    tray.append(toast);
    setTimeout(() => toast.remove(), SHOWN_MS);
  }

  /** @param {Event} event @param {unknown} error */
  function explain(event, error) {
    if (!(error instanceof Refusal)) return;
    event.preventDefault();
    notify(error.message);
  }
  window.addEventListener("unhandledrejection", (event) => explain(event, event.reason));
  window.addEventListener("error", (event) => explain(event, event.error));
  return notify;
}
