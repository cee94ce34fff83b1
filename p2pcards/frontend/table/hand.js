// This module draws the player's own cards, fanned.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { model } from "../core/state.js";
import { face } from "../core/widgets.js";
import { spelled, t } from "../core/words.js";
import { isBlind, isWaiting, offered } from "./ahead.js";
import { beginDrag } from "./drag.js";
import { handSize } from "./hand_size.js";
import { cardsOf, clickCard, dropCard, movesWith, picked } from "./picking.js";
import { currentScene } from "./stage.js";

const uprightPhone = matchMedia("(pointer: coarse) and (orientation: portrait)");

/** @type {import("./hand_size.js").HandRoom} */
let room = { width: 600, height: 140, frontRow: 1.4, forThumbs: false };

/** Find how much room the styles give the hand, now that it is drawn. @param {Element} table */
export function measureHand(table) {
  const drawn = table.querySelector(".hand");
  if (!drawn) return "same";
  const [before, style] = [room, getComputedStyle(drawn)];
  const number = (/** @type {string} */ name) => parseFloat(style.getPropertyValue(name));
  room = {
    width: drawn.clientWidth - number("padding-left") - number("padding-right"),
    height: table.clientHeight * number("--hand-share"),
    frontRow: number("--front-row"),
    forThumbs: uprightPhone.matches,
  };
  return JSON.stringify(room) === JSON.stringify(before) ? "same" : "changed";
}

/** @param {Match} match @param {Board} board @param {boolean} covered */
export function hand(match, board, covered) {
  if (match.seat === null) return null;
  const count = match.hand.length;
  const size = handSize(count, room);
  const length = Math.ceil(count / size.rows);
  const rows = Array.from({ length: count && size.rows }, (_, row) =>
    match.hand.slice(row * length, (row + 1) * length),
  );
  const style = { "--hand-card": `${size.card}px` };
  return h(
    "div.hand",
    { role: "group", "aria-label": t("Your hand"), inert: covered, style },
    rows.map((cards) => fanned(match, board, cards)),
  );
}

/** @param {Match} match @param {Board} board @param {Card[]} cards */
function fanned(match, board, cards) {
  const half = Math.max(3, (cards.length - 1) / 2);
  const slots = cards.map((card, index) => {
    const lean = (index - (cards.length - 1) / 2) / half;
    const extras = {
      "data-from": "stock",
      onpointerdown: (/** @type {PointerEvent} */ event) => dragFromHand(event, board, card),
    };
    const button = pickableCard(match, board, card, extras, board.cardNote(match, card));
    return h("span.slot", { key: card, style: { "--lean": lean } }, button);
  });
  return h("div.hand-row", {}, slots);
}

/**
 * The match may move on during the drag, and the drop is for what the felt shows by then.
 * @param {PointerEvent} start
 * @param {Board} board
 * @param {Card} card
 */
function dragFromHand(start, board, card) {
  const shownWithCard = () => {
    const shown = model.match && currentScene(model.match).match;
    return shown?.hand.includes(card) ? shown : null;
  };
  const drop = (/** @type {Card | undefined} */ target) => {
    const shown = shownWithCard();
    if (shown) dropCard(shown, board, card, target);
  };
  const lift = () => {
    const shown = shownWithCard();
    const isUp = shown && (picked(shown).includes(card) || isWaiting(shown, card));
    if (shown && !isUp) clickCard(shown, board, card);
  };
  beginDrag(start, drop, lift);
}

/**
 * @param {Match} match
 * @param {Board} board
 * @param {Card} card
 * @param {VNode["props"]} extras
 * @param {Child} [note]
 */
export function pickableCard(match, board, card, extras, note) {
  // An answer to a card that is still to come is there if wanted, and lights nothing up.
  const isPressing = (/** @type {Move} */ move) => !isBlind(move);
  const playable = movesWith(match, [card]).some(isPressing);
  const waiting = isWaiting(match, card);
  const hinted = hintedMove(match);
  return h(
    "button.piece.pick",
    {
      key: card,
      "data-card": card,
      "aria-label": waiting ? t("{card}, waiting", { card: spelled([card]) }) : spelled([card]),
      "aria-pressed": picked(match).includes(card),
      title: match.refusals[card],
      // Tab stops only where there is something to do. The arrow keys reach every card.
      tabindex: playable || waiting ? 0 : -1,
      class: {
        playable,
        waiting,
        idle: offered(match).some(isPressing) && !playable && !waiting,
        hinted: hinted && cardsOf(hinted).includes(card),
      },
      onclick: () => clickCard(match, board, card),
      ...extras,
    },
    h("span.lift", {}, face(card), note, waiting && h("span.on-hold", {}, icon("history"))),
  );
}

/** @param {Match} match */
export function hintedMove(match) {
  const { hint } = model;
  return hint?.head === match.head
    ? match.legal.find((move) => move.notation === hint.move)
    : undefined;
}
