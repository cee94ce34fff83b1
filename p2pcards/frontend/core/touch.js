// What a finger needs that a mouse doesn't: it slips, and it can't hover.

import { showToast } from "./state.js";

let isTouch = matchMedia("(pointer: coarse)").matches;

addEventListener("pointerdown", (event) => (isTouch = event.pointerType !== "mouse"), true);
addEventListener("keydown", () => (isTouch = false), true);
addEventListener("click", showTooltip);

/** Whether the latest input came from a finger or a pen. A laptop may have those and a mouse. */
export function byTouch() {
  return isTouch;
}

/** A tap shows what hovering would, on anything that has no other use for it. @param {Event} event */
function showTooltip({ target }) {
  if (!isTouch || !(target instanceof Element) || target.closest("button, a, label")) return;
  const tooltip = target.closest("[title]")?.getAttribute("title");
  if (tooltip) showToast(tooltip);
}
