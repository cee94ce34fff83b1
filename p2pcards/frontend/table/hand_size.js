// This module works out how large the player's own cards can be, and in how many rows they lie. It
// depends only on the screen and the number of cards, so nobody else's move resizes a hand.

/** These are in pixels. */
const [SMALLEST, LARGEST] = [48, 140];
/** This much of a card's edge shows, for a finger to hit. */
const LEAST_SHOWING = 26;
/** A phone held upright has the height for a second row, and a thumb is glad of the width. */
const SHOWING_FOR_THUMBS = 38;

/** These are in widths of a card. `ROW_STEP` is the one in hand.css. */
const [INDEX_WIDTH, ROW_STEP] = [0.29, 0.7];

const MOST_ROWS = 4;
/** Several rows may take this much more height than one. */
const STRETCH = 1.25;
/** One more row must make the cards this much larger. */
const WORTH_A_ROW = 1.1;

/**
 * @typedef {object} HandRoom
 * @property {number} width
 * @property {number} height
 * @property {number} frontRow This much of the front row is on the screen, in widths of a card.
 * @property {boolean} forThumbs
 */

/** @param {number} count @param {HandRoom} room */
export function handSize(count, room) {
  let best = { rows: 1, card: cardWidth(count, 1, room) };
  for (let rows = 2; rows <= MOST_ROWS; rows++) {
    const card = cardWidth(count, rows, room);
    const needed = best.card < SMALLEST ? best.card : best.card * WORTH_A_ROW;
    if (card > needed) best = { rows, card };
  }
  return best;
}

/** @param {number} count @param {number} rows @param {HandRoom} room */
function cardWidth(count, rows, { width, height, frontRow, forThumbs }) {
  const covered = Math.max(0, Math.ceil(count / rows) - 1);
  const showing = forThumbs && rows === 1 ? SHOWING_FOR_THUMBS : LEAST_SHOWING;
  const byWidth = Math.min(width - covered * showing, width / (1 + covered * INDEX_WIDTH));
  const byHeight = (rows > 1 ? height * STRETCH : height) / (frontRow + (rows - 1) * ROW_STEP);
  return Math.floor(Math.min(LARGEST, byWidth, Math.max(SMALLEST, byHeight)));
}
