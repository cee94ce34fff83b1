// This module draws what the player could see before a move, small enough for a review.

import { h } from "../core/dom.js";
import { faceWith, nameTag } from "../core/widgets.js";

/** @param {ReviewedMove} move @param {Record<string, string>} ranks */
export function position({ position: { facts, piles, others, own }, played, better }, ranks) {
  const face = (/** @type {Card | null} */ card) => faceWith(ranks, card);
  const who = (/** @type {HeldCards} */ { name, note }) =>
    h("div.holder", {}, nameTag(name), note && h("small", {}, note));
  const other = (/** @type {HeldCards} */ seat) =>
    h(
      "li",
      {},
      who(seat),
      seat.cards.length > 0 && h("div.spread", {}, seat.cards.map(face)),
      seat.unknown > 0 && h("span.unknown", {}, face(null), h("span", {}, seat.unknown)),
    );
  const pile = (/** @type {TablePile} */ { label, stacks }) =>
    h(
      "figure",
      {},
      h("div.stacks", {}, stacks.map((stack) => h("div.spread", {}, stack.map(face)))),
      h("figcaption", {}, label),
    );
  const held = own.cards.map((card) => {
    const marks = { made: played.cards.includes(card), better: better?.cards.includes(card) };
    return h("span", { key: card, class: marks }, face(card));
  });
  return h(
    "div.position",
    {},
    h("ul", {}, others.map(other)),
    piles.length > 0 && h("div.piles", {}, piles.map(pile)),
    h("small", {}, facts.join(" · ")),
    h("div.spread.own", {}, held),
    who(own),
  );
}
