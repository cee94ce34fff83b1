// This module points at what a lesson speaks of. It marks elements after each drawing, so no board
// need know of lessons.

import { model } from "../core/state.js";
import { cardsToPick, picked } from "../table/picking.js";

const MARK = "data-pointed";

/** @param {Element} table @param {Scene} scene @param {Board} board */
export function pointAtTheLesson(table, { match, lasts }, board) {
  const guidance = model.practice?.guidance;
  const selectors = guidance && !lasts ? targets(guidance, match, board) : [];
  const pointed = selectors.flatMap((selector) => [...table.querySelectorAll(selector)]);
  for (const old of table.querySelectorAll(`[${MARK}]`))
    if (!pointed.includes(old)) old.removeAttribute(MARK);
  for (const element of pointed) element.setAttribute(MARK, guidance?.move ? "press" : "look");
}

/** @param {Guidance} guidance @param {Match} match @param {Board} board */
function targets({ move, points_at: pointsAt }, match, board) {
  const wanted = match.legal.find(({ notation }) => notation === move);
  if (!wanted) return pointsAt.map((word) => (word.startsWith(".") ? `:is(${word}):not(:empty)` : card(word)));
  const [needed, held] = [cardsToPick(match, board, wanted), picked(match)];
  const toPutBack = held.filter((each) => !needed.includes(each));
  const toPress = toPutBack.length ? toPutBack : needed.filter((each) => !held.includes(each));
  if (toPress.length) return toPress.map(card);
  const button = `[data-move="${wanted.notation}"]`;
  return [button, `.amount:has([data-move^="${wanted.verb} "]):not(:has(${button})) > :last-child`];
}

/** @param {Card} name */
function card(name) {
  return `[data-card="${CSS.escape(name)}"]`;
}
