// This module has what touch needs and a mouse doesn't: a finger slips, and it can't hover.

import { showToast } from "./state.js";

let isTouch = matchMedia("(pointer: coarse)").matches;

addEventListener("pointerdown", (event) => (isTouch = event.pointerType !== "mouse"), true);
addEventListener("keydown", () => (isTouch = false), true);
addEventListener("click", showTooltip);

/** Say whether the latest input was touch or a pen. A laptop may have those and a mouse. */
export function byTouch() {
  return isTouch;
}

/** A tap shows what hovering would, on anything that has no other use for it. @param {Event} event */
function showTooltip({ target }) {
  if (!isTouch || !(target instanceof Element) || target.closest("button, a, label")) return;
  const tooltip = target.closest("[title]")?.getAttribute("title");
  if (tooltip) showToast(tooltip);
}
