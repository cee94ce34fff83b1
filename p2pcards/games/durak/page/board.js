// Durak's board: the stock on its trump, the bout, and the discard.

import {
  capitalised,
  caption,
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
  interlude,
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
  const { bout, defender } = match.table;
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
  return h("div.bout.centre", { role: "group", "aria-label": t("Cards on the table") }, pairs);
}

/** @param {Durak} match @param {number} seat */
function notes({ table, log, ending }, seat) {
  if (table.out.includes(seat)) return h("span.tag.good", {}, t("out"));
  if (ending || table.attacker === table.defender) return null;
  if (seat === table.defender) {
    const role = table.taking ? t("is taking") : t("defends");
    return h("span.tag.defends", {}, lineIcon(SHIELD), role);
  }
  const latestPasses = log.slice(log.findLastIndex(({ move }) => move?.verb !== "pass") + 1);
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
  if (cards.length) {
    if (can("beat")) return can("transfer") ? t("Beat or transfer?") : t("Which card do you beat?");
    return t("Play now, or add more of the rank.");
  }
  if (seat === table.defender) {
    if (can("transfer"))
      return can("beat") ? t("Beat, transfer or take.") : t("Transfer, or take.");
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
    case "take":
      return t("Take");
    case "pass":
      return seat === table.attacker && !table.taking ? t("Done") : t("Pass");
    default:
      return capitalised(move.words);
  }
}

/** The bout that has just ended, whole. @param {Durak} before @param {Durak} after */
function interlude(before, after) {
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
