// The board of a game that has none, drawn from nothing but its table's values and its legal moves.
// It also supplies each part that a game's own board leaves out.

import { h } from "../core/dom.js";
import { face } from "../core/widgets.js";
import { capitalised, t, word } from "../core/words.js";

const CARD = /^(?:10|[2-9JQKA])[SHDC]$/;

/** @type {Board} */
export const generic = {
  middle: (match) => h("div.generic", {}, shown(match.table)),
  quick: ({ legal, hand }) =>
    legal.every(
      (move) => [...move.cards, ...move.others].filter((card) => hand.includes(card)).length < 2,
    ),
  showsKnownCards: true,
  prompt: () => t("Your turn"),
  label: (move) =>
    capitalised(move.amount === null || move.cards.length ? move.words : word(move.verb)),
  notes: ({ seats }, seat) =>
    seats[seat].score !== null && h("span.tag.score", {}, t("score {n}", { n: seats[seat].score })),
  ownOnTable: () => [],
  handNote: () => null,
  cardNote: () => null,
  interlude: () => null,
  recap: () => null,
};

/** @param {unknown} value @returns {Child} */
function shown(value) {
  if (value === null || (Array.isArray(value) && !value.length)) return h("span", {}, "–");
  if (typeof value === "string") return CARD.test(value) ? face(value) : h("span", {}, word(value));
  if (Array.isArray(value)) return h("span.list", {}, value.map(shown));
  if (typeof value === "boolean") return h("span", {}, value ? t("yes") : t("no"));
  if (typeof value !== "object") return h("span", {}, String(value));
  const entries = Object.entries(value).map(([name, each]) =>
    h(
      "div",
      {},
      h("dt.caption", {}, capitalised(word(name).replaceAll("_", " "))),
      h("dd", {}, shown(each)),
    ),
  );
  return h("dl", {}, entries);
}
