// Turns clicks on cards into moves. It knows no game: it only narrows down the legal moves.

import { send } from "../core/link.js";
import { showToast } from "../core/state.js";

const RESEND_MS = 1000;

let selection = { head: "", cards: /** @type {Card[]} */ ([]) };
let lastPlayed = { head: "", at: 0 };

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

/**
 * The player's own cards in a move, as opposed to one that it aims at.
 * @param {Match} match
 * @param {Board} board
 * @param {Move} move
 */
export function cardsToPick(match, board, move) {
  const own = [...match.hand, ...board.ownOnTable(match)];
  return cardsOf(move).filter((card) => own.includes(card));
}

/**
 * The legal moves that use all these cards, and perhaps more.
 * @param {Match} match
 * @param {Card[]} cards
 */
export function movesWith(match, cards) {
  return match.legal.filter((move) => cards.every((card) => cardsOf(move).includes(card)));
}

/**
 * The legal moves that use these cards and no more of the player's.
 * @param {Match} match
 * @param {Board} board
 * @param {Card[]} cards
 */
export function movesMadeBy(match, board, cards) {
  return movesWith(match, cards).filter((move) =>
    cardsToPick(match, board, move).every((card) => cards.includes(card)),
  );
}

/** @param {Match} match @param {Board} board @param {Card} card */
export function clickCard(match, board, card) {
  const earlier = picked(match);
  const others = earlier.filter((other) => other !== card);
  if (others.length < earlier.length) return pick(match, others);
  const quick = board.quick(match);
  const startsAfresh = quick && !movesWith(match, [...others, card]).length;
  const cards = startsAfresh ? [card] : [...others, card];
  const moves = movesWith(match, cards);
  if (!moves.length) send("explain", { cards });
  else if (quick && moves.length === 1 && cards.length === 1) playOrPick(match, board, cards);
  else pick(match, cards);
}

/**
 * A card was dragged to the table, along with any that were picked.
 * @param {Match} match
 * @param {Board} board
 * @param {Card} card
 * @param {Card | undefined} target The card that it was dropped on.
 */
export function dropCard(match, board, card, target) {
  const together = [...new Set([...picked(match), card])];
  const unaimed = [together, [card]];
  const aimed = target ? unaimed.map((cards) => [...new Set([...cards, target])]) : [];
  const cards = [...aimed, ...unaimed].find((each) => movesWith(match, each).length);
  if (cards) playOrPick(match, board, cards);
  else send("explain", { cards: aimed[1] ?? [card] });
}

/** @param {Match} match @param {Move} move */
export function play(match, move) {
  if (lastPlayed.head === match.head && performance.now() - lastPlayed.at < RESEND_MS) return;
  lastPlayed = { head: match.head, at: performance.now() };
  send("play", { move: move.notation, head: match.head });
  showToast(null);
}

/** @param {Match} match @param {Board} board @param {Card[]} cards */
function playOrPick(match, board, cards) {
  const moves = movesMadeBy(match, board, cards);
  if (moves.length === 1) play(match, moves[0]);
  else pick(match, cards);
}
