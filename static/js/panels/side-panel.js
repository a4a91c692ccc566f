// The side panel and its tabs. The tab `#NAME-tab` shows `#NAME-panel`.

/** @import {App} from "../app.js" */
import { find, findAll } from "../lib/dom.js";
import { effect, preference } from "../lib/signals.js";

/** @type {Record<string, number>} */
const TAB_STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/** @param {App} app */
export function mountSidePanel({ commands, sideTab }) {
  const open = preference("sidePanel", true);
  effect(() => {
    find("#side-panel").hidden = !open.value;
  });
  commands.add("View", {
    "side-panel": {
      keys: ["\\"],
      run() {
        open.value = !open.value;
      },
      pressed: () => open.value,
    },
  });

  const tabs = findAll("#side-panel [role=tab]");
  for (const [index, tab] of tabs.entries()) {
    const name = tab.id.replace(/-tab$/, "");
    effect(() => {
      const chosen = sideTab.value === name;
      tab.ariaSelected = String(chosen);
      tab.tabIndex = chosen ? 0 : -1;
      find(`#${name}-panel`).hidden = !chosen;
    });
    tab.addEventListener("click", () => {
      sideTab.value = name;
    });
    tab.addEventListener("keydown", (event) => {
      if (!TAB_STEPS[event.key]) return;
      event.preventDefault();
      const next = tabs[(index + TAB_STEPS[event.key] + tabs.length) % tabs.length];
      next.click();
      next.focus();
    });
  }
}
