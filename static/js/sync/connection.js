// The socket to the server.

import { io } from "../../vendor/socket.io/socket.io.esm.min.js";
import { newId } from "../lib/random.js";
import { Refusal } from "../lib/refusal.js";
import { signal } from "../lib/signals.js";

const CLIENT_KEY = "sketchkin.v1.client";
const MAX_MESSAGE_BYTES = 31_999_000; // at 32 MB the server drops the connection without a word

export class Connection {
  online = signal(false);
  /** Whether the first attempt to connect is over. */
  tried = signal(false);
  /** Names this window's undo history on the server, so it outlives a reload. */
  client = sessionStorage.getItem(CLIENT_KEY) ?? newId();
  #socket = io({
    auth: { client: this.client },
    transports: ["websocket"],
    timeout: 5000,
    reconnectionDelay: 200,
    reconnectionDelayMax: 1500,
  });

  constructor() {
    // It is stored only between loads, or a duplicated tab would inherit it and share the history.
    sessionStorage.removeItem(CLIENT_KEY);
    window.addEventListener("pagehide", () => sessionStorage.setItem(CLIENT_KEY, this.client));
    for (const event of ["connect", "connect_error", "disconnect"]) {
      this.on(event, () => {
        this.online.value = this.#socket.connected;
        this.tried.value = true;
      });
    }
  }

  /** @param {string} event @param {(message: any) => unknown} listener */
  on(event, listener) {
    this.#socket.on(event, listener);
  }

  /** Sends news that is worthless if it comes late. @param {string} event @param {object} message */
  tell(event, message) {
    if (this.#socket.connected) this.#socket.emit(event, message);
  }

  /**
   * The server's answer, or a `Refusal`.
   * @param {string} event
   * @param {object} [message]
   * @returns {Promise<any>}
   */
  async ask(event, message = {}) {
    if (!this.#socket.connected) throw Refusal.offline();
    if (new Blob([JSON.stringify([event, message])]).size > MAX_MESSAGE_BYTES) {
      throw new Refusal("That is too much to send at once. Do it in smaller parts.");
    }
    const answer = await this.#socket.emitWithAck(event, message).catch(() => {
      throw Refusal.offline();
    });
    return accepted(answer);
  }

  /**
   * Runs long work on the server. Gives its result, a `Refusal`, or null if it was stopped: by
   * `signal`, or by a newer errand of the same name.
   * @param {string} name
   * @param {object} message
   * @param {{onProgress?: (share: number | null) => void, signal?: AbortSignal}} [options]
   * @returns {Promise<any>}
   */
  async errand(name, message, { onProgress, signal } = {}) {
    if (signal?.aborted) return null;
    const errand = newId();
    const { promise, resolve, reject } = Promise.withResolvers();
    /** @type {Record<string, (news: any) => unknown>} */
    const listeners = {
      progress: (news) => news.errand === errand && onProgress?.(news.progress),
      finished: (news) => news.errand === errand && resolve(news),
      disconnect: () => reject(Refusal.offline()),
    };
    const stop = () => {
      this.tell("stop", { errand });
      resolve({ stopped: true });
    };
    for (const event in listeners) this.on(event, listeners[event]);
    signal?.addEventListener("abort", stop);
    this.ask(name, { ...message, errand }).catch(reject);
    try {
      const outcome = await promise;
      return outcome.stopped ? null : accepted(outcome);
    } finally {
      for (const event in listeners) this.#socket.off(event, listeners[event]);
      signal?.removeEventListener("abort", stop);
    }
  }
}

/** @param {{ok: boolean, error: string, retry: boolean}} answer */
function accepted(answer) {
  if (!answer.ok) throw new Refusal(answer.error, answer.retry);
  return answer;
}
