// Every dialog closes by its close button, by Escape, or by a press on the backdrop.

import { onAction } from "../lib/dom.js";

export function mountDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    onAction(dialog, "close", () => dialog.close());
    // A dialog's content covers it, so only the backdrop has the dialog itself as its target.
    let onBackdrop = false;
    dialog.addEventListener("pointerdown", ({ target }) => {
      onBackdrop = target === dialog;
    });
    dialog.addEventListener("click", ({ target }) => {
      if (onBackdrop && target === dialog) dialog.close();
    });
  }
}
