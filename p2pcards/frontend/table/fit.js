// This module keeps the table from growing past the screen. The seats, the prompt and the hand take
// the room that they need, and the cards in the middle shrink to fit what is left. A board can lay
// out any number of cards in any way, so that is found by trying, after each drawing.

const LEAST_FIT = 0.3;
const HALVINGS = 5;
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
  const fitsAt = (/** @type {number} */ fit) => {
    middle.style.setProperty("--fit", String(fit));
    return middle.offsetHeight <= room.clientHeight && middle.offsetWidth <= room.clientWidth;
  };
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
  ].join();
  if (setting !== tallestPrompt.setting) tallestPrompt = { setting, height: 0 };
  prompt.style.minHeight = `${tallestPrompt.height}px`;
  if (!table.classList.contains("choosing")) return;
  const { height } = prompt.getBoundingClientRect();
  tallestPrompt.height = Math.min(height, table.offsetHeight * MOST_KEPT_FOR_PROMPT);
}
