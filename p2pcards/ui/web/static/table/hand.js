// The player's own cards, fanned.

import { h } from "../core/dom.js";
import { picture } from "../core/state.js";
import { face } from "../core/widgets.js";
import { spelled, t } from "../core/words.js";
import { beginDrag } from "./drag.js";
import { cardsOf, clickCard, dropCard, movesWith, picked } from "./picking.js";
import { currentScene } from "./stage.js";

/** Of a card's edge, for a finger to hit and an eye to read. */
const LEAST_SHOWING = 26;
const MOST_IN_A_ROW = 24;

let fitting = MOST_IN_A_ROW;

/** Finds how many cards a row has room for, now that it is drawn. @param {Element} table */
export function measureHand(table) {
  const [row, card] = [table.querySelector(".hand-row"), table.querySelector(".hand .pick")];
  if (!row || !card) return "same";
  const before = fitting;
  const edges = Math.floor((row.clientWidth - card.clientWidth) / LEAST_SHOWING);
  fitting = Math.min(MOST_IN_A_ROW, Math.max(1, edges) + 1);
  return fitting === before ? "same" : "changed";
}

/** @param {Match} match @param {Board} board @param {boolean} covered */
export function hand(match, board, covered) {
  if (match.seat === null) return null;
  const rowCount = Math.ceil(match.hand.length / fitting);
  const length = Math.ceil(match.hand.length / rowCount);
  const rows = Array.from({ length: rowCount }, (_, row) =>
    match.hand.slice(row * length, (row + 1) * length),
  );
  return h(
    "div.hand",
    { role: "group", "aria-label": t("Your hand"), inert: covered },
    rows.map((cards) => fanned(match, board, cards)),
  );
}

/** @param {Match} match @param {Board} board @param {Card[]} cards */
function fanned(match, board, cards) {
  const half = Math.max(3, (cards.length - 1) / 2);
  const slots = cards.map((card, index) => {
    const lean = (index - (cards.length - 1) / 2) / half;
    const ondrop = (/** @type {Card | undefined} */ target) => dropFromHand(board, card, target);
    const extras = {
      "data-from": "stock",
      onpointerdown: (/** @type {PointerEvent} */ event) => beginDrag(event, ondrop),
    };
    const button = pickableCard(match, board, card, extras, board.cardNote(match, card));
    return h("span.slot", { key: card, style: { "--lean": lean } }, button);
  });
  return h("div.hand-row", {}, slots);
}

/**
 * The match may have moved on during the drag, and the drop is for what the felt shows now.
 * @param {Board} board
 * @param {Card} card
 * @param {Card | undefined} target
 */
function dropFromHand(board, card, target) {
  const shown = picture.match && currentScene(picture.match).match;
  if (shown?.hand.includes(card)) dropCard(shown, board, card, target);
}

/**
 * @param {Match} match
 * @param {Board} board
 * @param {Card} card
 * @param {VNode["props"]} extras
 * @param {Child} [note]
 */
export function pickableCard(match, board, card, extras, note) {
  const playable = movesWith(match, [card]).length > 0;
  const hinted = hintedMove(match);
  return h(
    "button.piece.pick",
    {
      key: card,
      "data-card": card,
      "aria-label": spelled([card]),
      "aria-pressed": picked(match).includes(card),
      title: match.refusals[card],
      // Tab stops only where there is something to do. The arrow keys reach every card.
      tabindex: playable ? 0 : -1,
      class: {
        playable,
        idle: match.legal.length && !playable,
        hinted: hinted && cardsOf(hinted).includes(card),
      },
      onclick: () => clickCard(match, board, card),
      ...extras,
    },
    h("span.lift", {}, face(card), note),
  );
}

/** @param {Match} match */
export function hintedMove(match) {
  const { hint } = picture;
  return hint?.head === match.head
    ? match.legal.find((move) => move.notation === hint.move)
    : undefined;
}
