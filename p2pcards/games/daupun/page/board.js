// This module draws Daupun's board: the reserves and then the tricks, the stake, and the stones.

import {
  capitalised,
  caption,
  drawing,
  h,
  movesOfPicked,
  pickableCard,
  picked,
  piece,
  playedFrom,
  spelled,
  stockPile,
  t,
} from "../../toolkit.js";
import { reckoningScene, recapScene } from "./reckoning.js";
import { stones, trickRow } from "./tricks.js";

/** @import { Daupun, DaupunTable } from "./types.js" */

const STAY_AT = 25;
/** From here up, a field wins most showdowns when the higher value wins. See docs/daupun.md. */
const STRONG_FIELD = 40;
const BEST_FIELD = 49;
const RESERVE = 5;

/** The loser wears the empty bowl, with one last stone on top. */
const BOWL = [
  { fill: "#8a5a34", d: "M14 35q1-16 13-19v-3h10v3q12 3 13 19Z" },
  { fill: "none", stroke: "#f6d074", "stroke-width": 1.2, d: "M19 27l4-3l4 3l5-3l5 3l4-3l4 3" },
  { stroke: "#c08a58", "stroke-width": 3.5, d: "M14 35h36" },
  { fill: "#f3efe4", d: "M27.5 9.5a4.5 3.5 0 1 0 9 0a4.5 3.5 0 1 0-9 0" },
];

/** @type {Partial<Board>} */
export default {
  middle: (match) => [stock(match.table), centre(match), stake(match.table)],
  quick: (match) => match.table.phase === "tricks",
  ownOnTable: ({ table, seat }) => table.reserves[seat ?? 0],
  showsKnownCards: true,
  prompt,
  label,
  notes,
  handNote: fieldMeter,
  cardNote: (match, card) => h("span.worth", {}, match.worth[card]),
  interlude: reckoningScene,
  recap: recapScene,
  boobyPrize: () => drawing(BOWL),
  sounds,
};

/** @param {DaupunTable} table */
function stock({ stock, round }) {
  return h(
    "div.stock.left",
    {},
    h("div.heap", {}, stockPile(stock)),
    h("div.captions", {}, caption(t("Round"), round)),
  );
}

/** @param {DaupunTable} table */
function stake({ stake, offer }) {
  return h(
    "div.stake.right",
    {},
    h("div.bowl", {}, stones(stake)),
    h(
      "div.captions",
      {},
      caption(t("Stake"), stake),
      offer > 0 && caption(t("On offer"), `+${offer}`),
    ),
  );
}

/** @param {Daupun} match */
function centre(match) {
  const near = match.seat ?? 0;
  const { phase, tricks, led } = match.table;
  if (phase === "tricks") return h("div.centre", {}, trickRow(match, tricks, led));
  return h("div.centre.reserves", {}, reserve(match, 1 - near), reserve(match, near));
}

/** @param {Daupun} match @param {number} seat */
function reserve(match, seat) {
  const own = seat === match.seat;
  const title = own ? t("Your reserve") : t("Reserve: {name}", { name: match.seats[seat].name });
  const cards = match.table.reserves[seat].map((card) =>
    own ? pickableCard(match, card) : piece(card, card, playedFrom(match, card)),
  );
  const gaps = Array.from({ length: RESERVE - cards.length }, () => h("span.gap"));
  return h(
    "div.reserve",
    { role: "group", "aria-label": title },
    h("span.caption", { "aria-hidden": true }, title),
    h("div.five", {}, cards, gaps),
  );
}

/** @param {Daupun} match @param {number} seat */
function notes({ table, seats, ending }, seat) {
  const hasStayed = !ending && table.phase === "discard" && table.stayed[seat];
  const score = seats[seat].score ?? 0;
  return [
    h(
      "span.tag.score",
      { title: t("Stones: white is 1, black is 5, and gold a cantro of 50") },
      `${score} / ${table.goal}`,
    ),
    hasStayed && h("span.tag.good", {}, t("has stayed")),
    stones(score),
  ];
}

/** @param {Daupun} before @param {Daupun} after @returns {Sound[]} */
function sounds(before, after) {
  const counts = (/** @type {Daupun} */ { table, seats }) =>
    String([table.stake, table.offer, seats.map(({ score }) => score)]);
  const moves = after.log.slice(before.log.length);
  /** @type {Sound[]} */
  const heard = moves.some(({ move }) => move?.cards.length) ? ["lay"] : [];
  return counts(after) === counts(before) ? heard : [...heard, "stones"];
}

/** Show the whole field's value, with any cards that it has played. @param {Daupun} match */
function fieldMeter(match) {
  const { hand, worth, details, seat } = match;
  if (seat === null || !hand.length) return null;
  const value = hand.reduce((sum, card) => sum + worth[card], details?.played[seat] ?? 0);
  const { mark, verdict } = measureFor(value, match);
  return h(
    "div.meter",
    {
      class: { enough: value >= mark },
      style: { "--value": value / BEST_FIELD, "--mark": mark / BEST_FIELD },
    },
    h("span", {}, t("Your field"), " ", h("strong", {}, value)),
    h("span", {}, verdict),
    h("span.track"),
  );
}

/**
 * A field is set against the 25 that it takes to stay, and then against a strong one.
 * @param {number} value
 * @param {Daupun} match
 */
function measureFor(value, { table, options }) {
  if (value < STAY_AT) return { mark: STAY_AT, verdict: t("{n} short of 25", { n: STAY_AT - value }) };
  const isBuilding = table.phase === "discard" && !table.offer;
  if (options.tricks !== "high") return { mark: STAY_AT, verdict: isBuilding ? t("enough to stay") : "" };
  const n = STRONG_FIELD;
  const weak = isBuilding ? t("can stay; strong from {n}", { n }) : t("strong from {n}", { n });
  return { mark: n, verdict: value >= n ? t("strong") : weak };
}

/** Two bets in a row must not read alike. @param {Daupun} match */
function betToAnswer({ table, seats, seat, log, options }) {
  const values = { name: seats[1 - (seat ?? 0)].name, n: table.offer, stake: table.stake + table.offer };
  if (log.findLast(({ move }) => move)?.move?.verb === "raise")
    return t("{name} raises to {n}. Accepting makes the stake {stake}.", values);
  return table.stake > Number(options.ante)
    ? t("A new bet! {name} bets {n} more. Accepting makes the stake {stake}.", values)
    : t("{name} bets {n}. Accepting makes the stake {stake}.", values);
}

/** @param {Daupun} match */
function prompt(match) {
  const { table, legal, options } = match;
  const can = (/** @type {string} */ verb) => legal.some((move) => move.verb === verb);
  const cards = picked(match);
  if (table.offer) return betToAnswer(match);
  if (table.phase === "tricks") {
    return options.tricks === "high"
      ? t("Play your lowest card. The higher value wins.")
      : t("Play your lowest card. The lower value wins.");
  }
  if (cards.length) {
    return movesOfPicked(match).length
      ? t("Pick more cards, or confirm.")
      : t("To exchange, pick as many from your field as from your reserve.");
  }
  if (!can("leave")) return t("After your bet, you must change cards. Pick some.");
  if (can("stay")) return t("Stay, or pick cards to improve your field.");
  if (can("discard"))
    return can("exchange") ? t("Pick cards to discard or exchange.") : t("Pick cards to discard.");
  return can("exchange")
    ? t("Pick cards to exchange with your reserve.")
    : t("Your field can't reach 25.");
}

/** @param {Move} move @param {Daupun} match */
function label(move, { table }) {
  const [cards, others] = [spelled(move.cards), spelled(move.others)];
  /** @type {Record<string, string | undefined>} */
  const labels = {
    discard: t("Discard {cards}", { cards }),
    exchange: t("Exchange {cards} for {others}", { cards, others }),
    stay: t("Stay"),
    leave: `${t("Leave the round")}\n${cost(table)}`,
    bet: table.phase === "discard" ? `${t("Bet")}\n${t("then change cards")}` : t("Bet"),
    accept: t("Accept"),
    raise: t("Raise to"),
    fold: `${t("Fold")}\n${cost(table)}`,
  };
  return labels[move.verb] ?? capitalised(move.words);
}

/** Say what giving up the round gives the opponent. @param {DaupunTable} table */
function cost({ forfeit }) {
  const n = forfeit.stones;
  return forfeit.match
    ? t("opponent wins the match")
    : t("opponent gets {n} {n|stone|stones}", { n });
}
