// This module holds all that the page knows. Whatever matters lives in the peer, and `model` is a
// copy of its view model.

const TOAST_MS = 4500;

export const model = /** @type {ViewModel} */ ({});

export const ui = {
  /** @type {"up" | "retrying" | "stopped"} */
  link: "up",
  /** @type {(() => Child) | null} */
  dialog: null,
  /** @type {string | null} */
  toast: null,
};

let draw = () => {};
let toastTimer = 0;

/** The peer only ever names games that it has. @param {string} name */
export function gameCalled(name) {
  return /** @type {Game} */ (model.games.find((game) => game.name === name));
}

/** @param {() => void} drawPage */
export function drawWith(drawPage) {
  draw = drawPage;
}

export function redraw() {
  draw();
}

/** @param {(() => Child) | null} dialog */
export function openDialog(dialog) {
  ui.dialog = dialog;
  redraw();
}

/** @param {string | null} text */
export function showToast(text) {
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(() => showToast(null), TOAST_MS);
  ui.toast = text;
  redraw();
}
