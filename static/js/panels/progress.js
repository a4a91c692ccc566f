// A bar at the foot of the canvas for work that may take a while, with a button that stops it.

import { find, findAs, instantiate, onAction } from "../lib/dom.js";

/**
 * @template T
 * @param {string} label such as "Tracing…"
 * @param {(watch: {onProgress: (share: number | null) => void, signal: AbortSignal}) => Promise<T>} work
 */
export async function withProgress(label, work) {
  const island = find(".notices").appendChild(instantiate("progress"));
  const bar = findAs("progress", HTMLProgressElement, island);
  const stopper = new AbortController();
  find("p", island).textContent = bar.ariaLabel = label;
  onAction(island, "stop", () => stopper.abort());
  /** @param {number | null} share null when there is no telling */
  const onProgress = (share) => {
    if (share === null) bar.removeAttribute("value");
    else bar.value = share;
  };
  try {
    return await work({ onProgress, signal: stopper.signal });
  } finally {
    island.remove();
  }
}
