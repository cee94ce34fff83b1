// This module keeps the keyboard's place at the table. A card that is played, or a button that is
// used, leaves the page and takes the focus with it.

/** A card that a mouse left focused would show no ring, and Space would play it unseen. */
let usesKeyboard = false;
let place = { card: "", index: 0 };

addEventListener("keydown", () => (usesKeyboard = true), true);
addEventListener("pointerdown", () => (usesKeyboard = false), true);

/** Call this before each drawing. */
export function noteFocus() {
  const cards = cardsInHand();
  const index = cards.findIndex((card) => card === document.activeElement);
  if (index >= 0) place = { card: cards[index].dataset.card ?? "", index };
}

/** After each drawing, focus the same card again, or else the nearest that can be played. */
export function restoreFocus() {
  const focused = document.activeElement;
  const isLost = !focused || focused === document.body;
  if (!usesKeyboard || !isLost) return;
  const cards = cardsInHand();
  const away = (/** @type {HTMLElement} */ card) => Math.abs(cards.indexOf(card) - place.index);
  const nearestFirst = [...cards].sort((a, b) => away(a) - away(b));
  const same = cards.find((card) => card.dataset.card === place.card);
  const playable = nearestFirst.find((card) => card.classList.contains("playable"));
  (same ?? playable ?? nearestFirst[0])?.focus();
}

/** A new panel takes the focus, but never from a half-typed line. @param {Element} cover */
export function focusPanel(cover) {
  const start = cover.querySelector("[tabindex], button");
  if (start instanceof HTMLElement && !(document.activeElement instanceof HTMLInputElement))
    start.focus({ preventScroll: true });
}

function cardsInHand() {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".hand .pick")]);
}
