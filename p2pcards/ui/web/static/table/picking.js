// Turns clicks on cards into moves. It knows no game: it only narrows down the legal moves.

import { send } from "../core/link.js";
import { picture, showToast } from "../core/state.js";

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
  if (earlier.includes(card)) {
    const others = earlier.filter((other) => other !== card);
    return pick(match, others);
  }
  const cards = withPicked(match, board, card);
  const moves = movesWith(match, cards);
  if (!moves.length) explain(match, cards);
  else if (board.quick(match) && !earlier.length && moves.length === 1)
    putDown(match, board, cards);
  else pick(match, cards);
}

/**
 * A card was dragged to the table, along with any that were picked.
 * @param {Match} match
 * @param {Board} board
 * @param {Card} card
 * @param {Card | undefined} target The card that it was dropped on. Then no other will do.
 */
export function dropCard(match, board, card, target) {
  if (!target) return putDown(match, board, withPicked(match, board, card));
  const together = [...new Set([...picked(match), card, target])];
  const goesAlone = board.quick(match) && !movesWith(match, together).length;
  putDown(match, board, goesAlone ? [card, target] : together);
}

/**
 * Plays these cards if they make just one move, and otherwise picks or refuses them.
 * @param {Match} match
 * @param {Board} board
 * @param {Card[]} cards
 */
export function putDown(match, board, cards) {
  const moves = movesMadeBy(match, board, cards);
  if (moves.length === 1) play(match, moves[0]);
  else if (movesWith(match, cards).length) pick(match, cards);
  else explain(match, cards);
}

/** @param {Match} match @param {Move} move */
export function play(match, move) {
  if (lastPlayed.head === match.head && performance.now() - lastPlayed.at < RESEND_MS) return;
  lastPlayed = { head: match.head, at: performance.now() };
  send("play", { move: move.notation, head: match.head });
  showToast(null);
}

/**
 * The picked cards with one more. On a quick board, an unrelated card starts anew.
 * @param {Match} match
 * @param {Board} board
 * @param {Card} card
 */
function withPicked(match, board, card) {
  const others = picked(match).filter((other) => other !== card);
  const together = [...others, card];
  if (!board.quick(match) || movesWith(match, together).length) return together;
  return others.some((other) => areAlike(match, other, card)) ? together : [card];
}

/**
 * Whether two cards are of one rank, and each can be laid down in the same way.
 * @param {Match} match
 * @param {Card} one
 * @param {Card} other
 */
function areAlike(match, one, other) {
  const verbsOf = (/** @type {Card} */ card) =>
    match.legal.filter((move) => move.cards.includes(card)).map((move) => move.verb);
  const sameRank = one.slice(0, -1) === other.slice(0, -1);
  return sameRank && verbsOf(one).some((verb) => verbsOf(other).includes(verb));
}

/** Asks the rules why these cards make no move. @param {Match} match @param {Card[]} cards */
function explain(match, cards) {
  if (match !== picture.match) return; // The felt is still showing an earlier moment.
  // Cards of the table are only half of a move. Any card of the hand stands in for the rest.
  const hasOwn = cards.some((card) => match.hand.includes(card));
  send("explain", { cards: hasOwn ? cards : [...cards, ...match.hand.slice(0, 1)] });
}
