// Turns clicks on cards into moves. It knows no game: it only narrows down the legal moves.

import { send } from "../core/link.js";
import { showToast } from "../core/state.js";

let selection = { head: "", cards: /** @type {Card[]} */ ([]) };
let playedAt = "";

/** The cards picked on this turn. @param {Match} match */
export function picked(match) {
  return selection.head === match.head && match.legal.length ? selection.cards : [];
}

/** @param {Match} match @param {Card[]} cards */
export function pick(match, cards) {
  selection = { head: match.head, cards };
  showToast(null);
}

/** @param {Move} move */
export function cardsOf(move) {
  return [...move.cards, ...move.others];
}

/** The legal moves that use all these cards, and perhaps more. @param {Match} match @param {Card[]} cards */
export function movesWith(match, cards) {
  return match.legal.filter((move) => cards.every((card) => cardsOf(move).includes(card)));
}

/**
 * The moves that these cards make. On a quick board, the card that a move aims at, such as the
 * one to beat, need not be picked.
 * @param {Match} match
 * @param {Card[]} cards
 * @param {boolean} quick As in `Board`.
 */
export function movesMadeBy(match, cards, quick) {
  const needsPicking = (/** @type {Card} */ card) => !quick || match.hand.includes(card);
  const complete = (/** @type {Move} */ move) =>
    cardsOf(move).every((card) => cards.includes(card) || !needsPicking(card));
  return cards.length ? movesWith(match, cards).filter(complete) : [];
}

/** @param {Match} match @param {Card} card @param {boolean} quick As in `Board`. */
export function clickCard(match, card, quick) {
  const earlier = picked(match);
  if (earlier.includes(card)) return pick(match, earlier.filter((other) => other !== card));
  const goTogether = movesWith(match, [...earlier, card]).length > 0;
  const cards = goTogether || !quick ? [...earlier, card] : [card];
  const moves = movesWith(match, cards);
  if (!moves.length) send("explain", { cards });
  else if (quick && moves.length === 1 && cards.length === 1) playOrPick(match, cards, quick);
  else pick(match, cards);
}

/**
 * A card was dragged to the table, along with any that were picked.
 * @param {Match} match
 * @param {Card} card
 * @param {Card | undefined} target The card that it was dropped on.
 * @param {boolean} quick As in `Board`.
 */
export function dropCard(match, card, target, quick) {
  const together = [...new Set([...picked(match), card])];
  const aimed = target ? [[...together, target], [card, target]] : [];
  const cards = [...aimed, together, [card]].find((each) => movesWith(match, each).length);
  if (cards) playOrPick(match, cards, quick);
  else send("explain", { cards: target ? [card, target] : [card] });
}

/** @param {Match} match @param {Move} move */
export function play(match, move) {
  if (playedAt === match.head) return;
  playedAt = match.head;
  send("play", { move: move.notation, step: match.step });
  // If the order is lost or refused, the turn is still ours.
  setTimeout(() => (playedAt = playedAt === match.head ? "" : playedAt), 1000);
  showToast(null);
}

/** @param {Match} match @param {Card[]} cards @param {boolean} quick */
function playOrPick(match, cards, quick) {
  const moves = movesMadeBy(match, cards, quick);
  if (moves.length === 1) play(match, moves[0]);
  else pick(match, cards);
}
