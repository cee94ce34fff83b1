// This module is all that a game's board may import, as "../../toolkit.js". It is public, and every
// other module here is private. docs/writing-a-game.md describes it.

import { model } from "./core/state.js";
import { boardOf } from "./table/boards.js";
import * as hand from "./table/hand.js";
import * as picking from "./table/picking.js";

export { h } from "./core/dom.js";
export { drawing } from "./core/drawing.js";
export { lineIcon } from "./core/icons.js";
export { face, nameTag } from "./core/widgets.js";
export { capitalised, spelled, SUIT_SIGNS, t } from "./core/words.js";
export { movesWith, picked, play } from "./table/picking.js";
export { caption, piece, playedFrom, stockPile } from "./table/pieces.js";
export { endInterlude } from "./table/stage.js";

/**
 * Return the legal moves that the picked cards make, with no more of the player's.
 * @param {Match} match
 */
export function movesOfPicked(match) {
  return picking.movesMadeBy(match, boardOf(match), picking.picked(match));
}

/**
 * Play the picked cards on a card of the table, or say why they can't be.
 * @param {Match} match
 * @param {Card} card
 */
export function playOn(match, card) {
  const cards = picking.picked(match);
  if (cards.length) picking.putDown(match, boardOf(match), [...cards, card]);
}

/**
 * Draw a card on the table that can be picked, or have a card dropped on it.
 * @param {Match} match
 * @param {Card} card
 */
export function pickableCard(match, card) {
  return hand.pickableCard(match, boardOf(match), card, { "data-target": card });
}

/** Return the match as it is now, while an interlude shows it as it was. */
export function latestMatch() {
  return model.match;
}
