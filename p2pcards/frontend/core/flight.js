// This module makes cards travel. An element with `data-card` glides from wherever that card was
// last drawn, or, if it is new to the page, from the element whose `data-place` its `data-from`
// names.

const FLIGHT_MS = 380;
const DEALING_GAP_MS = 60;
const WHOLE_DEAL_MS = 700;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {() => void} change Redraws the page. */
export function withFlights(change) {
  if (stillness.matches || document.hidden) return change();
  const before = positions();
  change();
  const after = positions();
  const gap = Math.min(DEALING_GAP_MS, WHOLE_DEAL_MS / Math.max(1, after.size - before.size));
  let dealt = 0;
  for (const [card, now] of after) {
    const source = document.querySelector(`[data-place="${now.element.dataset.from}"]`);
    const earlier = before.get(card);
    if (earlier) fly(now, earlier, 0);
    else if (source && before.size) fly(now, emerging(source), gap * dealt++);
  }
}

function positions() {
  const cards = document.querySelectorAll("[data-card]");
  return new Map([...cards].map((card) => [card.getAttribute("data-card"), position(card)]));
}

/** @param {Element} found */
function position(found) {
  const element = /** @type {HTMLElement} */ (found);
  const { x, y, width, height } = element.getBoundingClientRect();
  return { element, x: x + width / 2, y: y + height / 2, size: element.offsetWidth };
}

/** A card is no larger than the place that it comes from. @param {Element} source */
function emerging(source) {
  const from = position(source);
  return { ...from, size: Math.min(from.size, from.element.offsetHeight) };
}

/** @param {ReturnType<position>} to @param {ReturnType<position>} from @param {number} delay */
function fly(to, from, delay) {
  const [x, y] = [from.x - to.x, from.y - to.y];
  if (Math.hypot(x, y) < 2) return;
  if (delay) to.element.animate({ opacity: [0, 0] }, delay);
  // Added to any flight that is under way, so that a card never jumps.
  to.element.animate(
    { translate: [`${x}px ${y}px`, "0 0"], scale: [from.size / to.size || 1, 1] },
    {
      duration: FLIGHT_MS,
      delay,
      easing: "cubic-bezier(.3,.7,.2,1)",
      fill: "backwards",
      composite: "add",
    },
  );
}
