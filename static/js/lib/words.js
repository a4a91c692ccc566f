/** "1 stroke", "1,200 strokes". @param {number} count @param {string} noun */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} share */
export const percent = (share) => `${Math.round(share * 100)}%`;

/** @param {import("../types.js").Size} size */
export function millimetres({ width, height }) {
  return `${Number(width.toFixed(1))} × ${Number(height.toFixed(1))} mm`;
}
