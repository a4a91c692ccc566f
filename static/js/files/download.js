// Files to and from the server, over HTTP.

/** @import {App} from "../app.js" */
import { Refusal } from "../lib/refusal.js";

const REVOKE_AFTER_MS = 60_000; // Safari reads the blob only after the user confirms the download

/** The server's response, or a `Refusal`. @param {string} path @param {RequestInit} options */
export async function post(path, options) {
  const response = await fetch(`/api/${path}`, { method: "POST", ...options }).catch((error) => {
    throw options.signal?.aborted ? error : Refusal.offline();
  });
  if (!response.ok) throw new Refusal((await response.json()).error);
  return response;
}

/**
 * Asks about the open drawing, with every edit so far.
 * @param {App} app
 * @param {object} request the body that docs/protocol.md describes
 * @param {string} [route]
 */
export async function requestExport({ drawing, outbox }, request, route = "export") {
  await outbox.drained();
  return post(`drawings/${drawing.id.value}/${route}`, {
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
  });
}

/** Hands an export to the browser. @param {App} app @param {object} request @param {string} [route] */
export async function download(app, request, route) {
  const response = await requestExport(app, request, route);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = fileName(response.headers.get("Content-Disposition") ?? "");
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_AFTER_MS);
}

/** @param {string} disposition */
function fileName(disposition) {
  const encoded = /filename\*=UTF-8''([^;"]+)$/.exec(disposition);
  if (encoded) return decodeURIComponent(encoded[1]);
  return disposition.replace(/^.*?filename="?|"$/g, "");
}
