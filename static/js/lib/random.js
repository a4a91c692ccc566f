/** An id for an edit, a layer or a window. `crypto.randomUUID` is absent on plain-HTTP pages. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function newSeed() {
  return Math.floor(Math.random() * 2 ** 31);
}
