// This dialog gives a game's rules, as they hold at the player's table or under the chosen preset,
// and says how to play it on this page.

import { h } from "../core/dom.js";
import { gameCalled, model } from "../core/state.js";
import { dialog, face, ruleTags } from "../core/widgets.js";
import { capitalised, t } from "../core/words.js";
import { chosenPreset, presetChoice } from "../lobby/presets.js";
import { learnButton } from "../practice/learn.js";

/** @param {string} name */
export function rulesDialog(name) {
  const terms = model.rules?.terms ?? model.match?.terms ?? model.room?.table;
  const game = gameCalled(model.rules?.terms.game ?? name);
  const { verbs, pictures } = model.rules ?? chosenPreset(game);
  const paragraphs = model.rules?.paragraphs ?? chosenPreset(game).rules;
  const picturesAfter = (/** @type {number} */ count) =>
    pictures.filter(({ after }) => after === count).map(figure);
  const { match, practice } = model;
  const mayLearn = !match || match.ending || match.seat === null || practice;
  const isAtTheTable = (/** @type {{verb: string}} */ { verb }) => verbs.includes(verb);
  const keys = [
    ["← →", t("Go through your cards")],
    ["Enter", t("Pick a card, or play it")],
    ["↑", t("Play the picked cards")],
    ["Esc", t("Put them back, or undo what is waiting")],
    ...keysOfMoves(game.keys.filter(isAtTheTable)),
    ["H", t("Hint, in a game against your own bots")],
    practice ? ["⌫", t("Take back")] : ["C", t("Chat")],
  ];
  return dialog(
    "rules",
    game.title,
    terms ? ruleTags(terms) : presetChoice(game, t("Rules")),
    mayLearn && game.lessons.length > 0 && learnButton(game.name),
    picturesAfter(0),
    paragraphs.map((paragraph, index) => [h("p", {}, paragraph), picturesAfter(index + 1)]),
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

/** @param {Picture} picture */
function figure({ caption, piles }) {
  const drawn = piles.map(({ label, stacks }) => {
    const cards = stacks.map((stack) => h("span.stack", {}, stack.map(face)));
    return h("div", {}, h("div.stacks", {}, cards), h("small", {}, label));
  });
  return h("figure", {}, h("div.picture", {}, drawn), h("figcaption", {}, caption));
}

/** Give one row for all the moves' keys, or none. @param {Game["keys"]} keys */
function keysOfMoves(keys) {
  if (!keys.length) return [];
  const verbs = keys.map(({ word }) => word).join(", ");
  return [[keys.map(({ key }) => key).join(", "), capitalised(verbs)]];
}
