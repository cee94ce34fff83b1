// This module draws the board of a game that has none, from its table's values and legal moves. It
// also supplies each part that a game's own board leaves out.

import { h } from "../core/dom.js";
import { drawing, line, oval } from "../core/drawing.js";
import { face, nameTag } from "../core/widgets.js";
import { capitalised, SUIT_SIGNS, t, word } from "../core/words.js";

const CARD = /^(?:10|[2-9JQKA])[SHDC]$/;
const WOODEN_SPOON = [
  line("#c08a58", "M51 60V28", 3.5),
  oval("#c08a58", 51, 20, 7, 10),
  oval("#8a5a34", 51, 19.5, 4.5, 7),
];

/** @type {Board} */
export const generic = {
  middle: (match) => h("div.generic", {}, h("dl", {}, values(match), piles(match))),
  quick: ({ legal, hand }) =>
    legal.every(
      (move) => [...move.cards, ...move.others].filter((card) => hand.includes(card)).length < 2,
    ),
  showsKnownCards: true,
  prompt,
  label,
  notes: ({ seats }, seat) =>
    seats[seat].score !== null && h("span.tag.score", {}, t("score {n}", { n: seats[seat].score })),
  ownOnTable: () => [],
  handNote: () => null,
  cardNote: () => null,
  interlude: () => null,
  recap: () => null,
  epilogue: () => null,
  boobyPrize: () => drawing(WOODEN_SPOON),
  sounds: (before, after) =>
    after.log.slice(before.log.length).some(({ move }) => move?.cards.length) ? ["lay"] : [],
};

/** @param {Match} match */
function prompt({ legal, sets_aside: setsAside }) {
  if (!setsAside) return t("Your turn");
  const [n, ...others] = new Set(legal.map((move) => move.cards.length + move.others.length));
  if (others.length) return t("Pick the cards to put face down");
  return t("Pick {n} {n|card|cards} to put face down", { n });
}

/** Where only a word is left to choose, the button has just that. @param {Move} move @param {Match} match */
function label(move, { legal }) {
  if (move.amount !== null && !move.cards.length)
    return capitalised(`${word(move.verb)} ${wordOf(move)}`.trim());
  const withoutWord = (/** @type {Move} */ { verb, cards, others, amount }) =>
    String([verb, cards, "", others, amount]);
  const alike = legal.filter((other) => withoutWord(other) === withoutWord(move));
  return capitalised(move.cards.length && alike.length > 1 ? wordOf(move) : move.words);
}

/** @param {Move} move */
function wordOf({ link, suit }) {
  return suit ? `${SUIT_SIGNS[suit]} ${word(link)}` : word(link);
}

/**
 * Draw what lies face down, and what the player has lately passed or been passed.
 * @param {Match} match
 */
function piles({ piles: all, own_piles: own, seats, seat: ours }) {
  const lying = all.filter((pile) => pile.state === "down" && pile.owner !== ours);
  const ofOthers = seats.map(({ name }, seat) => {
    const size = lying.reduce((sum, pile) => sum + (pile.owner === seat ? pile.size : 0), 0);
    return size > 0 && box(nameTag(name), h("span.list.aside", {}, face(null), `× ${size}`));
  });
  return [
    ofOthers,
    own.map(({ label: whose, cards }) => box(whose, h("span.list.aside", {}, cards.map(shown)))),
  ];
}

/** Draw the table's values. A trick has a name under each card. @param {Match} match */
function values({ table, tricks, seats }) {
  const played = (/** @type {[number, Card]} */ [seat, card]) =>
    h("span.played-by", {}, face(card), nameTag(seats[seat].name));
  return Object.entries(table).map(([name, value]) =>
    box(
      titleOf(name),
      Object.hasOwn(tricks, name) ? h("span.list", {}, tricks[name].map(played)) : shown(value),
    ),
  );
}

/** @param {object} nested */
function boxes(nested) {
  return Object.entries(nested).map(([name, value]) => box(titleOf(name), shown(value)));
}

/** @param {string} name */
function titleOf(name) {
  return capitalised(word(name).replaceAll("_", " "));
}

/** @param {Child} title @param {Child} contents */
function box(title, contents) {
  return h("div", {}, h("dt.caption", {}, title), h("dd", {}, contents));
}

/** @param {unknown} value @returns {Child} */
function shown(value) {
  if (value === null || (Array.isArray(value) && !value.length)) return h("span", {}, "–");
  if (typeof value === "string") return CARD.test(value) ? face(value) : h("span", {}, word(value));
  if (Array.isArray(value)) return h("span.list", {}, value.map(shown));
  if (typeof value === "boolean") return h("span", {}, value ? t("yes") : t("no"));
  if (typeof value !== "object") return h("span", {}, String(value));
  return h("dl", {}, boxes(value));
}
