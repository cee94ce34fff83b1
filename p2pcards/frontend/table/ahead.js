// This module lets a player choose before their turn. The peer keeps the choice and plays it: see
// table/play/choices.py.
//
// Out of turn the table can change at any moment, even as a finger comes down, and a button may
// by then mean something else. So a move that follows too closely on such a change is not sent.

import { send } from "../core/link.js";
import { showToast } from "../core/state.js";
import { spelled, word } from "../core/words.js";

const REACTION_MS = 400;

/** @type {Match | null} */
let before = null;
const changedAt = { round: -Infinity, question: -Infinity };

/** Call this before each drawing. @param {Match | null} match */
export function followChoices(match) {
  if (match && before?.id === match.id) {
    const [earlier, { round, question, kept }] = [before.choices, match.choices];
    const wasChoosing = earlier.ahead.length > 0 || earlier.waiting.length > 0;
    if (wasChoosing && earlier.round !== round) changedAt.round = inputTime();
    if (wasChoosing && earlier.question !== question) changedAt.question = inputTime();
    if (kept && kept.step !== earlier.kept?.step) queueMicrotask(() => showToast(kept.text));
  }
  before = match;
}

/** Return what the player may choose now, in their turn or ahead of it. @param {Match} match */
export function offered({ legal, choices }) {
  return legal.length ? legal : choices.ahead;
}

/** Say whether a move answers a card that is still to come. @param {Move} move */
export function isBlind(move) {
  return Boolean(move.label);
}

/** @param {Match} match @param {Card} card */
export function isWaiting({ choices }, card) {
  return choices.waiting.some((move) => move.cards.includes(card));
}

/** Return what is waiting, with all of a verb's cards as one move. @param {Match} match */
export function waitingInBrief({ choices: { waiting } }) {
  const verbs = [...new Set(waiting.map((move) => move.verb))];
  return verbs.map((verb) => {
    const moves = waiting.filter((move) => move.verb === verb);
    const cards = moves.flatMap((move) => move.cards);
    return moves.length === 1 ? moves[0] : withOtherCards(moves[0], cards);
  });
}

/** @param {Card} [card] Without it, everything. */
export function takeBack(card) {
  send("takeback", { card });
}

/** A card is meant for the whole round, and a pass only for what was on the table. @param {Move} move */
export function wasOvertaken(move) {
  return inputTime() - changedAt[move.cards.length ? "round" : "question"] < REACTION_MS;
}

/**
 * Handle cards that no one move plays, but that the peer will play one move after another.
 * @param {Match} match
 * @param {Card[]} cards
 * @returns {Move[]} One that stands for them all, or none.
 */
export function inSeveralMoves(match, cards) {
  if (cards.length < 2 || cards.length > match.choices.room) return [];
  const singles = offered(match).filter((move) => move.cards.length === 1 && !move.others.length);
  const goesAs = (/** @type {string} */ verb, /** @type {Card} */ card) =>
    singles.some((move) => move.verb === verb && move.cards[0] === card);
  const first = singles.find(({ verb }) => cards.every((card) => goesAs(verb, card)));
  if (!first) return [];
  const inOrder = match.hand.filter((card) => cards.includes(card));
  return [withOtherCards(first, inOrder)];
}

/** @param {Move} move @param {Card[]} cards @returns {Move} */
function withOtherCards(move, cards) {
  const notation = [move.verb, ...cards].join(" ");
  return { ...move, cards, notation, words: `${word(move.verb)} ${spelled(cards)}` };
}

/** Return the time now, by the clock that stamps clicks and keys. */
function inputTime() {
  return new Event("").timeStamp;
}
