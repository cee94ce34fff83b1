// This module draws the players round the table.

import { appLabel, appMark } from "../core/app_seats.js";
import { h } from "../core/dom.js";
import { model } from "../core/state.js";
import { isOnOurTeam, teamTag } from "../core/teams.js";
import { avatar, lentMark, nameTag } from "../core/widgets.js";
import { t } from "../core/words.js";
import { levelInWords } from "../lobby/ladder.js";
import { piece } from "./pieces.js";
import { justSaid } from "./chat.js";
import { reactionAt } from "./reactions.js";

/**
 * Draw the opponents, clockwise from the player's left.
 * @param {Match} match
 * @param {Board | null} board
 */
export function opponents(match, board) {
  const count = match.seats.length;
  const others = Array.from({ length: count - 1 }, (_, n) => ((match.seat ?? 0) + 1 + n) % count);
  return h(
    "div.opponents",
    {},
    others.map((seat) => seatBadge(match, board, seat)),
  );
}

/** Dealing takes no time, so seats count as awaited for it only once it stalls. @param {Match} match */
export function noticeablyAwaited({ stage, awaited }) {
  return stage === "move" || model.waited >= 2 ? awaited : [];
}

/** @param {Match} match @param {Board | null} board None while shuffling. @param {number} seat */
export function seatBadge(match, board, seat) {
  const { name, known, hidden, presence } = match.seats[seat];
  const count = known.length + hidden;
  const said = justSaid(seat);
  const { held_by: lender, level } = match.terms.players[seat];
  const place = match.places[seat];
  const lent = lender && t("Held by {name}'s laptop", { name: lender });
  const inApp = !lent && appLabel(match.terms.players[seat], seat === match.seat);
  const about = [name, level && levelInWords(level), lent, inApp].filter(Boolean).join(" · ");
  const absences = {
    left: t("has left"),
    disconnected: t("disconnected"),
    "gave up": t("gave up"),
  };
  return h(
    "div.seat",
    {
      key: seat,
      role: "group",
      "aria-label": `${name}, ${t("{n} {n|card|cards}", { n: count })}`,
      class: {
        awaited: noticeablyAwaited(match).includes(seat),
        absent: presence !== "here",
        ours: isOnOurTeam(match, seat),
      },
    },
    h(
      "div.plate",
      { "data-place": `seat ${seat}`, title: about },
      h(
        "span.portrait",
        {},
        avatar(match.terms, seat),
        lent && lentMark({ role: "img", "aria-label": lent }),
        inApp && appMark({ role: "img", "aria-label": inApp }),
      ),
      h(
        "div.who",
        {},
        h(
          "div.called",
          {},
          nameTag(name),
          level && match.seats.length === 2 && h("span.animal-name", {}, level.title),
        ),
        h(
          "div.notes",
          {},
          presence !== "here" && h("span.tag.bad.absence", {}, absences[presence]),
          teamTag(match, seat),
          place && h("span.tag.place", { "data-rank": place.number }, place.words),
          board?.notes(match, seat),
        ),
      ),
    ),
    seat !== match.seat &&
      heldCards(match.seats[seat], seat, Boolean(board?.showsKnownCards) || match.open_hands),
    said && bubble(said),
    reactionAt(match, seat),
  );
}

/** @param {Match["chat"][number]} said */
function bubble({ number, line }) {
  const props = { key: `said ${number}`, "data-line": number, "aria-hidden": true };
  return h("span.bubble", props, h("span", {}, line));
}

/**
 * After each drawing, hide any bubble that a newer one would overlap. It stays in the chat.
 * @param {Element} table
 */
export function partBubbles(table) {
  const line = (/** @type {Element} */ bubble) => Number(bubble.getAttribute("data-line"));
  const newestFirst = [...table.querySelectorAll(".bubble")].sort((a, b) => line(b) - line(a));
  /** @type {DOMRect[]} */
  const taken = [];
  for (const bubble of newestFirst) {
    const box = bubble.getBoundingClientRect();
    const givesWay = taken.some((other) => overlap(box, other));
    bubble.classList.toggle("given-way", givesWay);
    if (!givesWay) taken.push(box);
  }
}

/** @param {DOMRect} a @param {DOMRect} b */
function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** @param {Seat} holder @param {number} seat @param {boolean} showsKnownCards */
function heldCards({ known, hidden }, seat, showsKnownCards) {
  const cards = [
    ...Array.from({ length: hidden }, (_, n) => piece(`${seat}/${n}`, null, "stock")),
    ...known.map((card) => piece(card, showsKnownCards ? card : null, "stock")),
  ];
  const count = cards.length > 0 && h("span.count", { "aria-hidden": true }, cards.length);
  return h(
    "div.held",
    { class: { open: showsKnownCards }, style: { "--count": cards.length } },
    cards,
    count,
  );
}
