// The players round the table.

import { h } from "../core/dom.js";
import { picture } from "../core/state.js";
import { avatar, nameTag } from "../core/widgets.js";
import { t } from "../core/words.js";
import { piece } from "./pieces.js";
import { justSaid } from "./talk.js";

/** Clockwise from the player's left. @param {Match} match @param {Board | null} board */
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
  return stage === "move" || picture.waited >= 2 ? awaited : [];
}

/** @param {Match} match @param {Board | null} board None while shuffling. @param {number} seat */
export function seatBadge(match, board, seat) {
  const { name, known, hidden, presence, resigning } = match.seats[seat];
  const count = known.length + hidden;
  const said = justSaid(seat);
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
      class: { awaited: noticeablyAwaited(match).includes(seat), absent: presence !== "here" },
    },
    h(
      "div.plate",
      { "data-place": `seat ${seat}` },
      h("span.portrait", {}, avatar(match.terms, seat)),
      h(
        "div.who",
        {},
        nameTag(name),
        h(
          "div.notes",
          {},
          presence !== "here" && h("span.tag.bad.absence", {}, absences[presence]),
          resigning && h("span.tag.bad", {}, t("resigns")),
          board?.notes(match, seat),
        ),
      ),
    ),
    seat !== match.seat && heldCards(match.seats[seat], seat, Boolean(board?.showsKnownCards)),
    said && bubble(said),
  );
}

/** @param {Match["chat"][number]} said */
function bubble({ number, line }) {
  return h("span.bubble", { key: `said ${number}`, "aria-hidden": true }, h("span", {}, line));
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
