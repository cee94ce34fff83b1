// This module draws the players in their finishing order, and the booby prize on whoever lost.

import { h } from "../core/dom.js";
import { avatar, nameTag } from "../core/widgets.js";
import { reactionAt } from "./reactions.js";

/** @param {Match} match @param {Board} board @param {Ending} ending */
export function podium(match, board, { losers }) {
  const finishers = match.places.flatMap((place, seat) => (place ? [{ place, seat }] : []));
  finishers.sort((a, b) => a.place.number - b.place.number);
  const steps = finishers.map(({ place, seat }) => {
    const hasLost = losers.includes(seat);
    return h(
      "li",
      { key: seat, class: { lost: hasLost }, "data-rank": hasLost ? null : place.number },
      h(
        "span.figure",
        {},
        avatar(match.terms, seat),
        hasLost && h("span.booby-prize", {}, board.boobyPrize(match, seat)),
        reactionAt(match, seat),
      ),
      nameTag(match.seats[seat].name),
      h("span.step", {}, place.words),
    );
  });
  return h("ol.podium", { class: { many: steps.length > 3 } }, steps);
}
