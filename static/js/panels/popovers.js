// Places each popover beside the button that opens it. `data-side` says where: right, above or below.

/** @import {Point} from "../types.js" */
import { clamp } from "../lib/box.js";
import { findAll } from "../lib/dom.js";

const GAP_PX = 12;

/** The popovers that were opened at a pointer instead. @type {WeakMap<HTMLElement, Point>} */
const pointedAt = new WeakMap();

export function mountPopovers() {
  for (const popover of findAll(".popover")) {
    const [opener] = findAll(`[popovertarget="${popover.id}"]`);
    const place = () => {
      if (isOpen(popover)) moveTo(popover, pointedAt.get(popover) ?? beside(popover, opener));
    };
    // It has a size only while it is open, so this also runs as it opens.
    new ResizeObserver(place).observe(popover);
    window.addEventListener("resize", place);
    popover.addEventListener("beforetoggle", ({ newState }) => {
      if (newState === "closed") pointedAt.delete(popover);
      if (opener) opener.ariaExpanded = String(newState === "open");
    });
    popover.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest(".menu-item")) popover.hidePopover();
    });
  }
}

/** @param {HTMLElement} popover @param {Point} corner in the window */
export function showPopoverAt(popover, { x, y }) {
  pointedAt.set(popover, { x, y });
  popover.showPopover();
  moveTo(popover, { x, y });
}

/** @param {HTMLElement} popover */
export const isOpen = (popover) => popover.matches(":popover-open");

/** @param {HTMLElement} popover @param {HTMLElement} opener @returns {Point} */
function beside({ offsetWidth, offsetHeight, dataset }, opener) {
  const { left, top, right, bottom } = opener.getBoundingClientRect();
  if (dataset.side === "right") return { x: right + GAP_PX, y: top - GAP_PX };
  const y = dataset.side === "above" ? top - GAP_PX - offsetHeight : bottom + GAP_PX;
  // One that belongs to the desk stays off the side panel.
  const edge = opener.closest(".desk")?.getBoundingClientRect().right ?? innerWidth;
  return { x: Math.min((left + right - offsetWidth) / 2, edge - GAP_PX - offsetWidth), y };
}

/** @param {HTMLElement} popover @param {Point} corner */
function moveTo({ offsetWidth, offsetHeight, style }, { x, y }) {
  style.left = `${clamp(x, GAP_PX, innerWidth - offsetWidth - GAP_PX)}px`;
  style.top = `${clamp(y, GAP_PX, innerHeight - offsetHeight - GAP_PX)}px`;
}
