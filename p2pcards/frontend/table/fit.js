// This module keeps the table from growing past the screen. The seats, the prompt and the hand take
// the room that they need, and the cards in the middle shrink to fit what is left. A board can lay
// out any number of cards in any way, so that is found by trying, after each drawing.

const LEAST_FIT = 0.2;
/** Before the middle shrinks below this, the hand gives up some of its room. */
const FAIR_FIT = 0.5;
const HAND_FITS = [1, 0.85, 0.7, 0.5];
const HALVINGS = 6;
/** This is a share of the table's height. */
const MOST_KEPT_FOR_PROMPT = 0.22;
const MOST_REMEMBERED = 500;

/** @typedef {{hand: number, middle: number}} Fits */

let tallestPrompt = { setting: "", height: 0 };
/** Each try lays the table out anew, so what was found is kept, by how it measured. @type {Map<string, Fits>} */
const remembered = new Map();

/** @param {HTMLElement} table */
export function fitTable(table) {
  const [prompt, room, middle] = [".prompt", ".middle-room", ".middle"].map(
    (selector) => /** @type {HTMLElement} */ (table.querySelector(selector)),
  );
  steadyPrompt(table, prompt);
  room.classList.remove("overfull");
  const isLowEnoughAt = (/** @type {Fits} */ fits) => {
    table.style.setProperty("--hand-fit", String(fits.hand));
    middle.style.setProperty("--fit", String(fits.middle));
    return middle.offsetHeight <= room.clientHeight;
  };
  const fitsAt = (/** @type {Fits} */ fits) => isLowEnoughAt(fits) && middle.offsetWidth <= room.clientWidth;
  const measured = () =>
    [
      ...[table, room, middle].flatMap((each) => [each.style.cssText, each.offsetWidth, each.offsetHeight]),
      middle.querySelectorAll(":not([data-card] *)").length,
    ].join();

  const before = measured();
  const known = remembered.get(before);
  if (known && fitsAt(known)) return;
  const found = largest(isLowEnoughAt, fitsAt);
  room.classList.toggle("overfull", !fitsAt(found));
  if (remembered.size > MOST_REMEMBERED) remembered.clear();
  remembered.set(before, found).set(measured(), found);
}

/** @param {(fits: Fits) => boolean} isLowEnoughAt @param {(fits: Fits) => boolean} fitsAt */
function largest(isLowEnoughAt, fitsAt) {
  const hand = HAND_FITS.find((each) => isLowEnoughAt({ hand: each, middle: FAIR_FIT })) ?? Math.min(...HAND_FITS);
  if (fitsAt({ hand, middle: 1 })) return { hand, middle: 1 };
  let [fitting, tooLarge] = [LEAST_FIT, 1];
  for (let n = 0; n < HALVINGS; n++) {
    const between = (fitting + tooLarge) / 2;
    if (fitsAt({ hand, middle: between })) fitting = between;
    else tooLarge = between;
  }
  return { hand, middle: fitting };
}

/**
 * It keeps the room that its buttons once needed, so that picking a card moves no other card.
 * @param {HTMLElement} table
 * @param {HTMLElement} prompt
 */
function steadyPrompt(table, prompt) {
  const setting = [
    innerWidth,
    innerHeight,
    document.documentElement.lang,
    table.dataset.game,
    table.dataset.practice,
  ].join();
  if (setting !== tallestPrompt.setting) tallestPrompt = { setting, height: 0 };
  prompt.style.minHeight = `${tallestPrompt.height}px`;
  if (!table.classList.contains("choosing")) return;
  const { height } = prompt.getBoundingClientRect();
  tallestPrompt.height = Math.min(height, table.offsetHeight * MOST_KEPT_FOR_PROMPT);
}
