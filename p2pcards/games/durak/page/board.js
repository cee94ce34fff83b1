// This module draws Durak's board: the stock on its trump, the bout, and the discard.

import {
  capitalised,
  caption,
  face,
  h,
  lineIcon,
  movesOfPicked,
  picked,
  piece,
  playedFrom,
  playOn,
  spelled,
  stockPile,
  SUIT_SIGNS,
  t,
} from "../../toolkit.js";
import { foolsCap } from "./cap.js";

/** @import { Durak, DurakTable } from "./types.js" */

const MOST_IN_DISCARD = 12;
const SWORD = "M20 4v4l-9 9l-4-4l9-9ZM5 11l8 8M8.5 15.5L4 20";
const SHIELD = "M12 3l8 3v6c0 4.5-3.2 7.7-8 9c-4.8-1.3-8-4.5-8-9V6Z";

/** @type {Partial<Board>} */
export default {
  middle: (match) => [stock(match.table), bout(match), discard(match.table)],
  quick: () => true,
  showsKnownCards: false,
  prompt,
  label,
  notes,
  interlude: (before, after) => endedBout(before, after) ?? swapped(before, after),
  epilogue,
  boobyPrize: foolsCap,
  sounds,
  cardNote: (match, card) => card.endsWith(match.table.trump) && h("span.trump-mark", {}, "★"),
};

/** @param {DurakTable} table */
function stock({ stock, trump, trump_card: card }) {
  const sign = trump && h(`span.trump-sign.suit-${trump}`, {}, SUIT_SIGNS[trump]);
  return h(
    "div.stock.left",
    {},
    h(
      "div.heap",
      { class: { empty: !stock } },
      stock > 0 && card && h("span.trump-card", {}, piece(card, card, "stock")),
      stockPile(card ? stock - 1 : stock),
    ),
    h(
      "div.captions",
      {},
      caption(t("Stock"), stock),
      sign && h("span.caption", {}, t("Trumps"), " ", sign),
    ),
  );
}

/** @param {DurakTable} table */
function discard({ discarded }) {
  const cards = discarded.map((card, index) =>
    h(
      "span.layer",
      { key: card, style: { "--scatter": ((index * 7) % 11) - 5 } },
      piece(card, null),
    ),
  );
  return h(
    "div.discard.right",
    {},
    h("div.heap", { class: { empty: !cards.length } }, cards.slice(-MOST_IN_DISCARD)),
    h("div.captions", {}, caption(t("Discard pile"), discarded.length)),
  );
}

/** @param {Durak} match */
function bout(match) {
  const { bout, defender, shown } = match.table;
  const beats = movesOfPicked(match).filter((move) => move.verb === "beat");
  // Only a defender aims. Whoever throws in may drop a card anywhere.
  const defends = match.seat === defender;
  const pairs = bout.map(([attack, cover]) =>
    h(
      "div.pair",
      {
        key: attack,
        "data-target": defends ? attack : null,
        class: { aimed: beats.some((move) => move.cards[0] === attack) },
        onclick: () => defends && playOn(match, attack),
      },
      piece(attack, attack, playedFrom(match, attack)),
      cover && h("span.covering", {}, piece(cover, cover, `seat ${defender}`)),
    ),
  );
  return h(
    "div.bout.centre",
    { role: "group", "aria-label": t("Cards on the table") },
    pairs,
    shown && h("div.shown", {}, face(shown), h("span.caption", {}, t("Shown"))),
  );
}

/** @param {Durak} match @param {number} seat */
function notes({ table, log, ending, places }, seat) {
  if (places[seat]) return null;
  if (table.out.includes(seat)) return h("span.tag.good", {}, t("out"));
  if (ending || table.attacker === table.defender) return null;
  if (seat === table.defender) {
    const role = table.taking ? t("is taking") : t("defends");
    return h("span.tag.defends", {}, lineIcon(SHIELD), role);
  }
  const plays = log.filter(({ move }) => move?.verb !== "swap");
  const latestPasses = plays.slice(plays.findLastIndex(({ move }) => move?.verb !== "pass") + 1);
  const passed = latestPasses.some(({ move }) => move?.seat === seat) && t("passes");
  if (seat === table.attacker)
    return h("span.tag.attacks", {}, lineIcon(SWORD), passed || t("attacks"));
  return passed && h("span.tag", {}, passed);
}

/** @param {Durak} match */
function prompt(match) {
  const { table, legal, seat, seats } = match;
  const name = seats[table.defender].name;
  const cards = picked(match);
  const moves = cards.length ? movesOfPicked(match) : legal;
  const can = (/** @type {string} */ verb) => moves.some((move) => move.verb === verb);
  const canPassOn = can("transfer") || can("show");
  if (cards.length) {
    if (can("swap")) return moves.length > 1 ? t("Play it, or swap it?") : t("Swap it?");
    if (can("beat")) return canPassOn ? t("Beat or transfer?") : t("Which card do you beat?");
    if (can("show")) return t("Show it, and the attack moves on.");
    if (can("attack") && table.bout.length) return t("Throw in now, or add more cards.");
    return t("Play now, or add more of the rank.");
  }
  if (seat === table.defender) {
    if (canPassOn) return can("beat") ? t("Beat, transfer or take.") : t("Transfer, or take.");
    return can("beat") ? t("Beat the attack, or take.") : t("You have nothing to beat with.");
  }
  if (!table.bout.length) return t("Your lead. {name} defends.", { name });
  if (!can("attack")) return t("You have nothing to throw in.");
  return table.taking ? t("{name} is taking. Throw in more?", { name }) : t("Throw in more?");
}

/** @param {Move} move @param {Durak} match */
function label(move, { table, seat }) {
  const cards = spelled(move.cards);
  switch (move.verb) {
    case "attack":
      return table.bout.length
        ? t("Throw in {cards}", { cards })
        : t("Attack with {cards}", { cards });
    case "beat":
      return t("Beat {cards}", { cards });
    case "transfer":
      return t("Transfer {cards}", { cards });
    case "show":
      return t("Show {cards}\nto transfer, and keep it", { cards });
    case "swap":
      return t("Swap {cards}\nfor {trump}", { cards, trump: spelled([table.trump_card ?? ""]) });
    case "take":
      return t("Take");
    case "pass":
      return seat === table.attacker && !table.taking ? t("Done") : t("Pass");
    default:
      return capitalised(move.words);
  }
}

/** @param {Durak} match */
function epilogue({ table: { epaulettes, last_taker: wearer }, seats }) {
  if (!epaulettes.length || wearer === null) return null;
  const words = t("Epaulettes for {name}!", { name: seats[wearer].name });
  return h("p.epaulettes", {}, epaulettes.map(face), h("strong", {}, words));
}

/** @param {Durak} before @param {Durak} after @returns {Sound[]} */
function sounds({ table: before }, { table: after }) {
  if (String(after.last_bout) !== String(before.last_bout))
    return [after.last_taker === null ? "discard" : "take"];
  const covers = (/** @type {DurakTable} */ { bout }) => bout.filter(([, cover]) => cover).length;
  if (covers(after) > covers(before)) return ["beat"];
  const isSwapped = before.trump_card && after.trump_card !== before.trump_card;
  return after.bout.length > before.bout.length || isSwapped ? ["lay"] : [];
}

/**
 * Another player's swap changes little on the felt, and is easy to miss.
 * @param {Durak} before
 * @param {Durak} after
 */
function swapped(before, after) {
  const swap = after.log.slice(before.log.length).find(({ move }) => move?.verb === "swap");
  if (!swap || swap.move?.seat === after.seat) return null;
  return { match: after, lasts: 1100, stamp: t("Trump swapped") };
}

/** Show the whole bout that has just ended. @param {Durak} before @param {Durak} after */
function endedBout(before, after) {
  const { last_bout: bout, last_taker: taker } = after.table;
  if (String(bout) === String(before.table.last_bout)) return null;
  const stillHeld = (/** @type {Card} */ card) => !bout.flat().includes(card);
  const match = {
    ...before,
    log: after.log,
    awaited: [],
    hand: before.hand.filter(stillHeld),
    seats: before.seats.map((seat) => ({ ...seat, known: seat.known.filter(stillHeld) })),
    table: { ...before.table, bout, taking: taker !== null },
  };
  const alreadySeen = String(bout) === String(before.table.bout);
  return {
    match,
    lasts: alreadySeen ? 500 : 1100,
    stamp: taker === null ? t("Beaten") : t("Taken"),
  };
}
