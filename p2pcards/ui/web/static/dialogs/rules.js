// A game's rules in brief, and how to play it on this page.

import { h } from "../core/dom.js";
import { gameCalled, picture } from "../core/state.js";
import { dialog, ruleTags } from "../core/widgets.js";
import { capitalised, t } from "../core/words.js";

/** @param {string} name */
export function rulesDialog(name) {
  const game = gameCalled(name);
  const keys = [
    ["← →", t("Go through your cards")],
    ["Enter", t("Pick a card, or play it")],
    ["↑", t("Play the picked cards")],
    ["Esc", t("Put them back")],
    ...keysOfMoves(game),
    ["H", t("Hint, in a game against your own bots")],
    ["C", t("Chat")],
  ];
  return dialog(
    "rules",
    game.title,
    picture.match && ruleTags(picture.match.terms),
    game.summary.map((paragraph) => h("p", {}, paragraph)),
    h("h3", {}, t("Moves")),
    h(
      "dl",
      {},
      game.moves.map(([form, what]) => [h("dt", {}, form.split(" ")[0]), h("dd", {}, what)]),
    ),
    h("h3", {}, t("Controls")),
    h(
      "p",
      {},
      t(
        "Click a card, or drag it to the table. Click a dimmed one to learn why it can't be played.",
      ),
    ),
    h(
      "dl",
      {},
      keys.map(([key, what]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, what)]),
    ),
  );
}

/** One row for them all, or none. @param {Game} game */
function keysOfMoves({ keys }) {
  if (!keys.length) return [];
  const verbs = keys.map(({ word }) => word).join(", ");
  return [[keys.map(({ key }) => key).join(", "), capitalised(verbs)]];
}
