// The socket to the server.

import { io } from "../../vendor/socket.io/socket.io.esm.min.js";
import { newId } from "../lib/random.js";
import { Refusal } from "../lib/refusal.js";
import { signal } from "../lib/signals.js";

const CLIENT_KEY = "sketchkin.v1.client";

export class Connection {
  online = signal(false);
  /** Names this window's undo history on the server, so it outlives a reload. */
  client = sessionStorage.getItem(CLIENT_KEY) ?? newId();
  #socket = io({
    auth: { client: this.client },
    transports: ["websocket"],
    reconnectionDelay: 200,
    reconnectionDelayMax: 1500,
  });

  constructor() {
    sessionStorage.setItem(CLIENT_KEY, this.client);
    for (const event of ["connect", "disconnect"]) {
      this.on(event, () => {
        this.online.value = this.#socket.connected;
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
    const answer = await this.#socket.emitWithAck(event, message).catch(() => {
      throw Refusal.offline();
    });
    if (!answer.ok) throw new Refusal(answer.error, answer.retry);
    return answer;
  }
}
