// Misère in the page. Whatever a board leaves out is done as on the generic one.

import { h, nameTag, piece, t } from "../../toolkit.js";

/** @typedef {[seat: number, card: Card][]} Trick */
/** @typedef {Match<{trick: Trick, last_trick: Trick}>} Misere */

/** @type {Partial<Board>} */
export default { middle, prompt, notes, interlude };

/** @param {Misere} match */
function middle({ table, seats }) {
  const cards = table.trick.map(([seat, card]) =>
    h(
      "div.played",
      { key: card },
      piece(card, card, `seat ${seat}`),
      h("span.caption", {}, nameTag(seats[seat].name)),
    ),
  );
  return h("div.centre.trick", { role: "group", "aria-label": t("Trick") }, cards);
}

/** @param {Misere} match */
function prompt({ table }) {
  return table.trick.length ? t("Follow suit if you can.") : t("Lead any card.");
}

/** @param {Misere} match @param {number} seat */
function notes({ seats }, seat) {
  return h("span.tag.score", {}, t("{n} {n|trick|tricks}", { n: seats[seat].score ?? 0 }));
}

/** The last card sweeps the table, so hold the whole trick. @param {Misere} before @param {Misere} after */
function interlude(before, after) {
  const trick = after.table.last_trick;
  if (String(trick) === String(before.table.last_trick)) return null;
  return { match: { ...after, table: { ...after.table, trick } }, lasts: 1200 };
}
