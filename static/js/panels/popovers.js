// Places each popover beside the button that opens it. `data-side` says where: right, above or below.

import { clamp } from "../lib/box.js";
import { find, findAll } from "../lib/dom.js";

const GAP_PX = 12;

export function mountPopovers() {
  for (const popover of findAll(".popover")) {
    const opener = find(`[popovertarget="${popover.id}"]`);
    // It has a size only while it is open, so this also runs as it opens.
    new ResizeObserver(() => place(popover, opener)).observe(popover);
    window.addEventListener("resize", () => place(popover, opener));
    popover.addEventListener("toggle", () => {
      opener.ariaExpanded = String(popover.matches(":popover-open"));
    });
    popover.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest(".menu-item")) popover.hidePopover();
    });
  }
}

/** @param {HTMLElement} popover @param {HTMLElement} opener */
function place(popover, opener) {
  const { offsetWidth: width, offsetHeight: height, dataset } = popover;
  const button = opener.getBoundingClientRect();
  let [left, top] = [button.left + (button.width - width) / 2, button.bottom + GAP_PX];
  if (dataset.side === "above") top = button.top - GAP_PX - height;
  if (dataset.side === "right") [left, top] = [button.right + GAP_PX, button.top - GAP_PX];
  popover.style.left = `${clamp(left, GAP_PX, innerWidth - width - GAP_PX)}px`;
  popover.style.top = `${clamp(top, GAP_PX, innerHeight - height - GAP_PX)}px`;
}
