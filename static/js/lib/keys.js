// Naming key presses. "Mod" is Command on Apple's systems and Control elsewhere.

const APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** @type {Record<string, string>} */
const CAPS = {
  Mod: APPLE ? "⌘" : "Ctrl",
  Alt: APPLE ? "⌥" : "Alt",
  Escape: "Esc",
  "=": "+",
  "-": "−",
};

/** What is printed on each key of a shortcut. @param {string} name */
export const keyCaps = (name) => name.split(/\+(?!$)/).map((key) => CAPS[key] ?? key);

/** The names that a key press may go by, the likeliest first. @param {KeyboardEvent} event */
export function namesOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }) {
  if (altKey || !key) return [];
  const mod = ctrlKey || metaKey ? "Mod+" : "";
  const shift = shiftKey ? "Shift+" : "";
  if (/^[a-z]$/i.test(key)) return [mod + shift + key.toUpperCase()];
  if (key.length > 1) return [mod + shift + key];
  // Shift is already part of a sign such as "?". The key's place serves for Shift+1, and for
  // letters on keyboards that have no Latin ones.
  return [mod + key, mod + shift + code.replace(/^(Key|Digit)/, "")];
}

/** Whether a key or paste is already someone's: a handler's, a dialog's or a field's. @param {Event} event */
export function isTaken(event) {
  return event.defaultPrevented || document.querySelector(":modal") !== null || isTyping(event);
}

/** @param {Event} event */
function isTyping(event) {
  const { target } = event;
  const key = event instanceof KeyboardEvent ? event.key : "";
  if (key === "Escape" && document.querySelector('[popover="auto"]:popover-open')) return true;
  if (target instanceof HTMLSelectElement || target instanceof HTMLTextAreaElement) return true;
  if (!(target instanceof HTMLInputElement)) return false;
  if (!["range", "radio", "checkbox", "color"].includes(target.type)) return true;
  return key.startsWith("Arrow");
}
