// The screen of a match: the felt, and beside it the moves and the chat.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { boardOf } from "./boards.js";
import { endingPanel } from "./ending.js";
import { hand } from "./hand.js";
import { prompt } from "./prompt.js";
import { opponents, seatBadge } from "./seats.js";
import { shufflePanel, undealt } from "./shuffle.js";
import { sidebar } from "./sidebar.js";
import { currentScene } from "./stage.js";

/** @param {Match} present */
export function matchScreen(present) {
  const scene = currentScene(present);
  const board = boardOf(present);
  const shuffling = scene.shuffled !== undefined;
  const match = shuffling ? undealt(scene.match) : scene.match;
  const panel = scene.panel?.() ?? (match.ending && endingPanel(match, match.ending));
  const felt = h(
    "section.table",
    {
      "aria-label": t("The table"),
      "data-step": scene.lasts ? null : match.step,
      class: { due: match.legal.length, crowded: match.seats.length > 3 },
    },
    h("div.felt"),
    opponents(match, shuffling ? null : board),
    h(
      "div.middle",
      { inert: Boolean(panel) },
      shuffling ? shufflePanel(match, scene.shuffled ?? 0) : board.middle(match),
      scene.stamp && h("strong.stamp", {}, scene.stamp),
    ),
    prompt(match, board, Boolean(scene.lasts || panel)),
    hand(match, board),
    h(
      "div.near",
      {},
      seatBadge(match, shuffling ? null : board, match.seat ?? 0),
      board.handNote(match),
    ),
    panel && h("div.cover", {}, panel),
  );
  return h("main.match", { key: present.id }, felt, sidebar(present));
}
