// This module shows the shuffle, seat by seat, as each one's proof is verified.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { face, nameTag } from "../core/widgets.js";
import { t } from "../core/words.js";

/** Return the match with every hand empty. @param {Match} match @returns {Match} */
export function undealt(match) {
  const seats = match.seats.map((seat) => ({ ...seat, known: [], hidden: 0 }));
  return { ...match, seats, hand: [], awaited: match.stage === "move" ? [] : match.awaited };
}

/** @param {Match} match @param {number} verified */
export function shufflePanel({ seats }, verified) {
  const rows = seats.map(({ name }, seat) =>
    h(
      "li",
      { class: { verified: seat < verified, busy: seat === verified } },
      h("span.tick", {}, seat < verified && icon("check")),
      nameTag(name),
      h("small", {}, seat < verified ? t("proof checked") : seat === verified && t("shuffling…")),
    ),
  );
  return h(
    "div.shuffle",
    {},
    h(
      "div.riffle",
      { "data-card": "stock" },
      face(null),
      h("span", {}, face(null)),
      h("span", {}, face(null)),
    ),
    h("div", {}, h("h2", {}, t("Everyone shuffles")), h("ol", {}, rows)),
  );
}
