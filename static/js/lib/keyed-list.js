/**
 * Returns a function that makes `parent`'s children show a list, touching only what changed.
 * `create` makes a row for a new key; the row is updated whenever its item is another object.
 * @template T
 * @param {Element} parent
 * @param {(item: T, index: number) => unknown} keyOf
 * @param {(item: T, index: number) => {element: Element, update?: (item: T) => void}} create
 * @returns {(items: readonly T[]) => void}
 */
export function keyedList(parent, keyOf, create) {
  /** @type {Map<unknown, ReturnType<typeof create> & {item?: T}>} */
  const rows = new Map();

  return (items) => {
    const keys = new Set(items.map(keyOf));
    for (const [key, row] of rows) {
      if (keys.has(key)) continue;
      row.element.remove();
      rows.delete(key);
    }
    let next = parent.firstElementChild;
    for (const [index, item] of items.entries()) {
      const key = keyOf(item, index);
      const row = rows.get(key) ?? { ...create(item, index), item: undefined };
      rows.set(key, row);
      if (row.item !== item) row.update?.(item);
      row.item = item;
      if (row.element === next) next = next.nextElementSibling;
      else parent.insertBefore(row.element, next);
    }
  };
}
