// This module points at what a lesson speaks of. It marks elements after each drawing, so no board
// need know of lessons.

import { model } from "../core/state.js";
import { cardsToPick, picked } from "../table/picking.js";

const MARK = "data-pointed";
const PUT_BACK = '.actions > [aria-keyshortcuts="Escape"]';

/** @param {Element} table @param {Scene} scene @param {Board} board */
export function pointAtTheLesson(table, { match, lasts }, board) {
  const guidance = model.practice?.guidance;
  const selectors = guidance && !lasts ? targets(guidance, match, board) : {};
  for (const old of table.querySelectorAll(`[${MARK}]`)) old.removeAttribute(MARK);
  for (const [kind, each] of Object.entries(selectors))
    for (const element of each.flatMap((selector) => [...table.querySelectorAll(selector)]))
      element.setAttribute(MARK, kind);
}

/**
 * Return selectors for what is to be looked at, to be pressed, or was picked wrongly.
 * @param {Guidance} guidance
 * @param {Match} match
 * @param {Board} board
 * @returns {Record<string, string[]>}
 */
function targets({ move, points_at: pointsAt }, match, board) {
  const wanted = match.legal.find(({ notation }) => notation === move);
  if (!wanted)
    return { look: pointsAt.map((word) => (word.startsWith(".") ? `:is(${word}):not(:empty)` : card(word))) };
  const [needed, held] = [cardsToPick(match, board, wanted), picked(match)];
  const wrong = held.filter((each) => !needed.includes(each));
  if (wrong.length) return { wrong: wrong.map(card), press: [PUT_BACK] };
  const toPick = needed.filter((each) => !held.includes(each));
  if (toPick.length) return { press: toPick.map(card) };
  const button = `[data-move="${wanted.notation}"]`;
  return { press: [button, `.amount:has([data-move^="${wanted.verb} "]):not(:has(${button})) > :last-child`] };
}

/** @param {Card} name */
function card(name) {
  return `[data-card="${CSS.escape(name)}"]`;
}
