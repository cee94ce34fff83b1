// This dialog gives a game's rules, as they hold at the player's table or under the chosen preset,
// and says how to play it on this page.

import { h } from "../core/dom.js";
import { gameCalled, model } from "../core/state.js";
import { dialog, ruleTags } from "../core/widgets.js";
import { capitalised, t } from "../core/words.js";
import { chosenPreset, presetChoice } from "../lobby/presets.js";

/** @param {string} name */
export function rulesDialog(name) {
  const terms = model.rules?.terms ?? model.match?.terms ?? model.room?.table;
  const game = gameCalled(model.rules?.terms.game ?? name);
  const { verbs } = model.rules ?? chosenPreset(game);
  const isAtTheTable = (/** @type {{verb: string}} */ { verb }) => verbs.includes(verb);
  const keys = [
    ["← →", t("Go through your cards")],
    ["Enter", t("Pick a card, or play it")],
    ["↑", t("Play the picked cards")],
    ["Esc", t("Put them back, or undo what is waiting")],
    ...keysOfMoves(game.keys.filter(isAtTheTable)),
    ["H", t("Hint, in a game against your own bots")],
    ["C", t("Chat")],
  ];
  return dialog(
    "rules",
    game.title,
    terms ? ruleTags(terms) : presetChoice(game, t("Rules")),
    (model.rules?.paragraphs ?? chosenPreset(game).rules).map((paragraph) => h("p", {}, paragraph)),
    h("h3", {}, t("Moves")),
    h(
      "dl",
      {},
      game.moves.filter(isAtTheTable).map(({ word, about }) => [h("dt", {}, word), h("dd", {}, about)]),
    ),
    h("h3", {}, t("Controls")),
    h(
      "p.for-touch",
      {},
      t(
        "Tap a card to lift it, then tap its button. Or swipe it up to the middle of the table. Tap a dimmed one to learn why it can't be played, and a seat to read its whole name.",
      ),
    ),
    h(
      "p.for-mice",
      {},
      t(
        "Click a card, or drag it to the table. Click a dimmed one to learn why it can't be played.",
      ),
    ),
    h(
      "dl.for-mice",
      {},
      keys.map(([key, what]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, what)]),
    ),
  );
}

/** Give one row for all the moves' keys, or none. @param {Game["keys"]} keys */
function keysOfMoves(keys) {
  if (!keys.length) return [];
  const verbs = keys.map(({ word }) => word).join(", ");
  return [[keys.map(({ key }) => key).join(", "), capitalised(verbs)]];
}
