// Light or dark: the system's choice, until the user makes another.

/** @import {App} from "../app.js" */
import { effect, preference, signal } from "../lib/signals.js";

/** @param {App} app */
export function mountTheme({ commands }) {
  const query = matchMedia("(prefers-color-scheme: dark)");
  const systemDark = signal(query.matches);
  query.addEventListener("change", () => {
    systemDark.value = query.matches;
  });
  const chosenDark = preference("dark", /** @type {boolean | null} */ (null));
  const dark = () => chosenDark.value ?? systemDark.value;

  effect(() => {
    document.documentElement.dataset.theme = dark() ? "dark" : "light";
  });
  commands.add("View", {
    theme: {
      run() {
        // Switching back to the system's side means following the system again.
        chosenDark.value = dark() === systemDark.value ? !dark() : null;
      },
      pressed: dark,
    },
  });
}
