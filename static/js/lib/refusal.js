/** Something that could not be done, in words for the user. Left uncaught, it becomes a toast. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {boolean} [retry] whether the same request may succeed later
   */
  constructor(message, retry = false) {
    super(message);
    this.retry = retry;
  }

  static offline() {
    return new Refusal(
      "That needs the server, which can’t be reached. Is Sketchkin running?",
      true,
    );
  }
}

/** For a promise's `catch`, where nobody asked and so nobody is told. @param {unknown} error */
export function ignoreRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
}
