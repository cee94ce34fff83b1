// This module draws cards as they lie on the felt.

import { h } from "../core/dom.js";
import { face } from "../core/widgets.js";

const THICKEST_PILE = 5;

/**
 * Draw a card that can travel: see core/flight.js.
 * @param {string} identity The card, or a name for one that we can't see.
 * @param {Card | null} shown Null for a back.
 * @param {string} [from] The place that it comes from, if it is new to the page.
 */
export function piece(identity, shown, from) {
  return h("span.piece", { key: identity, "data-card": identity, "data-from": from }, face(shown));
}

/** Draw the face-down pile that cards are dealt from. @param {number} count */
export function stockPile(count) {
  const backs = Array.from({ length: Math.min(THICKEST_PILE, Math.ceil(count / 4)) }, (_, depth) =>
    h("span.layer", { style: { "--depth": depth } }, face(null)),
  );
  return h("span.pile", { "data-place": "stock", "data-card": "stock" }, backs);
}

/** Return the place of the seat that last played a card. @param {Match} match @param {Card} card */
export function playedFrom(match, card) {
  const move = match.log.findLast((event) => event.move?.cards.includes(card))?.move;
  return `seat ${move?.seat}`;
}

/** @param {string} label @param {Value} value */
export function caption(label, value) {
  return h("span.caption", {}, label, " ", h("strong", {}, value));
}
