// This module turns clicks on cards into moves. It knows no game: it only narrows down the legal
// moves.
//
// One touch never plays a card. A tap lifts it, and it takes a second tap, on a button or on the
// card to be covered, or else a long swipe.

import { byTouch } from "../core/touch.js";
import { send } from "../core/link.js";
import { model, showToast } from "../core/state.js";
import { t } from "../core/words.js";
import { inSeveralMoves, isBlind, isWaiting, offered, takeBack, wasOvertaken } from "./ahead.js";

const RESEND_MS = 1000;

let selection = { round: "", cards: /** @type {Card[]} */ ([]) };
let lastPlayed = { head: "", at: 0 };

/** Picked cards stay up while others move, for as long as they fit. @param {Match | null} match */
export function followPicks(match) {
  if (!match) return;
  const fitting = picked(match).filter((card) => movesWith(match, [card]).length);
  selection.cards = movesWith(match, fitting).length ? fitting : [];
}

/** @param {Match} match */
export function picked(match) {
  return selection.round === roundOf(match) && offered(match).length ? selection.cards : [];
}

/** @param {Match} match @param {Card[]} cards */
export function pick(match, cards) {
  selection = { round: roundOf(match), cards };
  showToast(null);
}

/** @param {Move} move */
export function cardsOf(move) {
  return [...move.cards, ...move.others];
}

/**
 * Return the player's own cards in a move, as opposed to one that it aims at.
 * @param {Match} match
 * @param {Board} board
 * @param {Move} move
 */
export function cardsToPick(match, board, move) {
  const own = [...match.hand, ...board.ownOnTable(match)];
  return cardsOf(move).filter((card) => own.includes(card));
}

/**
 * Return the moves on offer that use all these cards, and perhaps more.
 * @param {Match} match
 * @param {Card[]} cards
 */
export function movesWith(match, cards) {
  const moves = offered(match).filter((move) => cards.every((card) => cardsOf(move).includes(card)));
  return moves.length ? moves : inSeveralMoves(match, cards);
}

/**
 * Return the legal moves that use these cards and no more of the player's.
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
  if (isWaiting(match, card)) return takeBack(card);
  const earlier = picked(match);
  if (earlier.includes(card)) {
    const others = earlier.filter((other) => other !== card);
    return pick(match, others);
  }
  const cards = withPicked(match, board, card);
  const moves = movesWith(match, cards);
  const goesAtOnce = board.quick(match) && !earlier.length && !byTouch();
  if (!moves.length) explain(match, cards);
  else if (goesAtOnce && hasOneUse(match, card)) putDown(match, board, cards);
  else pick(match, cards);
}

/**
 * Say whether a card makes one move, now, and no other card could go with it.
 * @param {Match} match
 * @param {Card} card
 */
function hasOneUse(match, card) {
  const moves = movesWith(match, [card]);
  const hasCompany = match.hand.some(
    (other) => other !== card && inSeveralMoves(match, [card, other]).length,
  );
  return moves.length === 1 && !isBlind(moves[0]) && !hasCompany;
}

/**
 * A card was dragged to the table, along with any that were picked.
 * @param {Match} match
 * @param {Board} board
 * @param {Card} card
 * @param {Card | undefined} target The card that it was dropped on. Then no other will do.
 */
export function dropCard(match, board, card, target) {
  if (isWaiting(match, card)) return;
  if (!target || !match.legal.length) return putDown(match, board, withPicked(match, board, card));
  const together = [...new Set([...picked(match), card, target])];
  const goesAlone = board.quick(match) && !movesWith(match, together).length;
  putDown(match, board, goesAlone ? [card, target] : together);
}

/**
 * Play these cards if they make just one move, and otherwise pick or refuse them.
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

/**
 * A move's button was pressed. If it names cards while none is picked, a finger only lifts them.
 * @param {Match} match
 * @param {Board} board
 * @param {Move} move
 */
export function pressMove(match, board, move) {
  const cards = cardsToPick(match, board, move);
  if (byTouch() && cards.length && !picked(match).length) pick(match, cards);
  else play(match, move);
}

/** @param {Match} match @param {Move} move */
export function play(match, move) {
  if (wasOvertaken(move)) return showToast(t("The game has moved on. Look again."));
  const mayHaveToWait = !match.legal.length || match.choices.room > 0;
  if (mayHaveToWait) {
    send("choose", { move: move.notation, match: match.id, step: match.step });
  } else if (model.practice) {
    selection.cards = []; // The coach may refuse a legal move, and another then starts afresh.
    send("play", { move: move.notation, head: match.head });
  } else {
    if (lastPlayed.head === match.head && performance.now() - lastPlayed.at < RESEND_MS) return;
    lastPlayed = { head: match.head, at: performance.now() };
    send("play", { move: move.notation, head: match.head });
  }
  showToast(null);
}

/** Where nobody chooses ahead, each turn is a round. @param {Match} match */
function roundOf({ id, choices }) {
  return `${id} ${choices.round}`;
}

/**
 * Return the picked cards with one more. On a quick board, an unrelated card starts anew.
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
 * Say whether two cards are of one rank, and each can be laid down in the same way.
 * @param {Match} match
 * @param {Card} one
 * @param {Card} other
 */
function areAlike(match, one, other) {
  const verbsOf = (/** @type {Card} */ card) =>
    offered(match)
      .filter((move) => move.cards.includes(card) && !isBlind(move))
      .map((move) => move.verb);
  const sameRank = one.slice(0, -1) === other.slice(0, -1);
  return sameRank && verbsOf(one).some((verb) => verbsOf(other).includes(verb));
}

/** Ask the rules why these cards make no move. @param {Match} match @param {Card[]} cards */
function explain(match, cards) {
  if (match !== model.match) return; // The felt is still showing an earlier moment.
  // Cards of the table are only half of a move. Any card of the hand stands in for the rest.
  const hasOwn = cards.some((card) => match.hand.includes(card));
  send("explain", { cards: hasOwn ? cards : [...cards, ...match.hand.slice(0, 1)] });
}
