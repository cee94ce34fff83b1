// This module handles keyboard play. A control names its own shortcut, in `aria-keyshortcuts`.

import { redraw } from "./state.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

export function listenForKeys() {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog")) return;
    if (event.target instanceof HTMLInputElement) {
      if (event.key === "Escape") leaveField(event.target);
    } else if (event.key in STEPS ? stepThroughCards(STEPS[event.key]) : press(event)) {
      event.preventDefault();
    }
  });
}

/** @param {HTMLInputElement} field */
function leaveField(field) {
  field.blur();
  redraw(); // That gives the focus back to the hand.
}

/** @param {number} step */
function stepThroughCards(step) {
  const cards = [...document.querySelectorAll("button.pick")];
  const at = cards.findIndex((card) => card === document.activeElement);
  const first = document.querySelector(".hand .playable") ?? cards[0];
  const next = at < 0 ? first : cards.at((at + step) % cards.length);
  if (next instanceof HTMLElement) next.focus();
  return Boolean(next);
}

/** @param {KeyboardEvent} event */
function press({ key, code, repeat }) {
  // On a layout with no Latin letters, such as the Russian, a key goes by its place.
  const name = /^[a-z]$/i.test(key) ? key.toUpperCase() : (/^Key(.)$/.exec(code)?.[1] ?? key);
  const control = document.querySelector(`[aria-keyshortcuts~="${CSS.escape(name)}"]`);
  if (repeat || !(control instanceof HTMLElement) || control.closest("[inert]")) return false;
  if (control instanceof HTMLInputElement) control.focus();
  else control.click();
  return true;
}
