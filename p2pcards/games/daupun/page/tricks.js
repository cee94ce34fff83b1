// This module draws Daupun's five tricks, and its stones.

import { face, h, piece, t } from "../../toolkit.js";

/** @import { Trick } from "./types.js" */

const TRICKS = 5;
const BLACK_STONE = 5;
const CANTRO = 50;

/** @param {number} count */
export function stones(count) {
  const some = (/** @type {number} */ length, /** @type {string} */ kind) =>
    Array.from({ length }, () => h(`span.stone.${kind}`));
  return h(
    "span.stones",
    { "aria-hidden": true },
    some(Math.floor(count / CANTRO), "cantro"),
    some(Math.floor((count % CANTRO) / BLACK_STONE), "black"),
    some(count % BLACK_STONE, "white"),
  );
}

/**
 * Draw the far player's cards above the near player's, with each trick's weight between.
 * @param {Match} match
 * @param {Trick[]} tricks
 * @param {Card | null} led
 * @param {number[]} [annulled] Tricks' numbers, in the order in which to strike them out.
 */
export function trickRow(match, tricks, led, annulled) {
  const near = match.seat ?? 0;
  const leader = match.log.findLast(({ move }) => move?.verb === "play")?.move?.seat;
  const columns = Array.from({ length: TRICKS }, (_, index) => {
    const trick = tricks.at(index);
    const place = (/** @type {number} */ seat) => {
      const card = trick?.cards[seat] ?? (index === tricks.length && seat === leader ? led : null);
      if (!card) return h("span.gap");
      const shown = annulled ? face(card) : piece(card, card, `seat ${seat}`);
      return h("span.laid", { class: { won: trick?.winner === seat } }, shown);
    };
    const marks = { taken: trick?.winner === near, lost: trick?.winner === 1 - near };
    const step = annulled?.indexOf(index + 1) ?? -1;
    return h(
      "div.trick",
      { class: { annulled: step >= 0 }, style: { "--step": step } },
      place(1 - near),
      h("span.weight", { title: t("Weight"), class: marks }, trick && weight(trick, near)),
      place(near),
    );
  });
  return h("div.five.tricks", { role: "group", "aria-label": t("Tricks") }, columns);
}

/** @param {Trick} trick @param {number} near */
function weight({ winner, weight }, near) {
  return winner === null ? t("tie") : `${winner === near ? "✓" : "✗"} ${weight}`;
}
