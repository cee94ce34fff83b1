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

let tallestPrompt = { setting: "", height: 0 };

/** @param {HTMLElement} table */
export function fitTable(table) {
  const [prompt, room, middle] = [".prompt", ".middle-room", ".middle"].map(
    (selector) => /** @type {HTMLElement} */ (table.querySelector(selector)),
  );
  steadyPrompt(table, prompt);
  room.classList.remove("overfull");
  const isLowEnoughAt = (/** @type {number} */ fit) => {
    middle.style.setProperty("--fit", String(fit));
    return middle.offsetHeight <= room.clientHeight;
  };
  const fitsAt = (/** @type {number} */ fit) =>
    isLowEnoughAt(fit) && middle.offsetWidth <= room.clientWidth;
  for (const handFit of HAND_FITS) {
    table.style.setProperty("--hand-fit", String(handFit));
    if (isLowEnoughAt(FAIR_FIT)) break;
  }
  if (fitsAt(1)) return;
  let [fitting, tooLarge] = [LEAST_FIT, 1];
  for (let n = 0; n < HALVINGS; n++) {
    const between = (fitting + tooLarge) / 2;
    if (fitsAt(between)) fitting = between;
    else tooLarge = between;
  }
  room.classList.toggle("overfull", !fitsAt(fitting));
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
