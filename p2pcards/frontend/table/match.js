// This module draws the screen of a match: the felt, and beside it the moves and the chat.

import { h } from "../core/dom.js";
import { model } from "../core/state.js";
import { t } from "../core/words.js";
import { pacePractice } from "../practice/pace.js";
import { pointAtTheLesson } from "../practice/pointer.js";
import { practiceEnding } from "../practice/screen.js";
import { followChoices, offered } from "./ahead.js";
import { boardOf } from "./boards.js";
import { drawerIsOpen, forgetDrawer } from "./drawer.js";
import { endingPanel } from "./ending.js";
import { fitTable } from "./fit.js";
import { focusPanel, noteFocus, restoreFocus } from "./focus.js";
import { hand, measureHand } from "./hand.js";
import { followPicks } from "./picking.js";
import { prompt } from "./prompt.js";
import { opponents, partBubbles, seatBadge } from "./seats.js";
import { shufflePanel, undealt } from "./shuffle.js";
import { sidebar } from "./sidebar.js";
import { soundTable } from "./sounds.js";
import { currentScene, follow } from "./stage.js";
import { followChat } from "./chat.js";
import { tray } from "./tray.js";

/** Do what the table needs before and after the page is drawn. @param {() => void} draw */
export function withTable(draw) {
  const { match } = model;
  follow(match);
  followChat(match);
  followChoices(match);
  followPicks(match);
  if (!match) forgetDrawer();
  noteFocus();
  draw();
  const scene = match && currentScene(match);
  const table = document.querySelector(".table");
  soundTable(scene);
  pacePractice(Boolean(table) && !scene?.lasts);
  if (!(scene && table instanceof HTMLElement)) return;
  if (measureHand(table) === "changed") draw();
  fitTable(table);
  partBubbles(table);
  pointAtTheLesson(table, scene, boardOf(scene.match));
  restoreFocus();
}

/** @param {Match} present */
export function matchScreen(present) {
  const scene = currentScene(present);
  const board = boardOf(present);
  const shuffling = scene.shuffled !== undefined;
  const match = shuffling ? undealt(scene.match) : scene.match;
  const panel = scene.panel?.() ?? (match.ending && ending(match, board, match.ending));
  const felt = h(
    "section.table",
    {
      key: present.id,
      inert: drawerIsOpen(),
      "aria-label": t("The table"),
      "data-game": match.terms.game,
      "data-practice": model.practice?.kind,
      "data-step": scene.lasts ? null : match.step,
      class: {
        due: match.legal.length,
        choosing: offered(match).length,
        crowded: match.seats.length > 3 && !match.open_hands,
        "open-hands": match.open_hands,
      },
      style: { "--opponents": match.seats.length - 1 },
    },
    h("div.felt"),
    opponents(match, shuffling ? null : board),
    h(
      "div.middle-room",
      { inert: Boolean(panel) },
      h(
        "div.middle",
        {},
        shuffling ? shufflePanel(match, scene.shuffled ?? 0) : board.middle(match),
      ),
      scene.stamp && h("strong.stamp", {}, scene.stamp),
    ),
    prompt(match, board, Boolean(scene.lasts || panel)),
    hand(match, board, Boolean(panel)),
    h(
      "div.near",
      {},
      seatBadge(match, shuffling ? null : board, match.seat ?? 0),
      board.handNote(match),
    ),
    tray(match),
    panel && h("div.cover", { key: scene.panel ? "scene" : "ending", mount: focusPanel }, panel),
  );
  // A rematch is at the same table, so a half-typed line and its focus outlive the match.
  return h("main.match", { key: present.terms.id }, felt, sidebar(present));
}

/** @param {Match} match @param {Board} board @param {Ending} end */
function ending(match, board, end) {
  const { practice } = model;
  return practice ? practiceEnding(match, practice, end) : endingPanel(match, board, end);
}
