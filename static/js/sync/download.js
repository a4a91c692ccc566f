/** @import {App} from "../app.js" */
import { Refusal } from "../lib/refusal.js";

const REVOKE_AFTER_MS = 60_000; // Safari reads the blob only after the user confirms the download

/**
 * Exports from the open drawing, with every edit so far, and hands the file to the browser.
 * @param {App} app
 * @param {object} request the body that docs/protocol.md describes
 */
export async function download({ drawing, outbox }, request) {
  await outbox.drained();
  const response = await fetch(`/api/drawings/${drawing.id.value}/export`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
  }).catch(() => {
    throw Refusal.offline();
  });
  if (!response.ok) throw new Refusal((await response.json()).error);

  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = fileName(response.headers.get("Content-Disposition") ?? "");
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_AFTER_MS);
}

/** @param {string} disposition */
function fileName(disposition) {
  const encoded = /filename\*=UTF-8''([^;]+)$/.exec(disposition);
  if (encoded) return decodeURIComponent(encoded[1]);
  return disposition.replace(/^.*?filename="?|"$/g, "");
}
