// This module draws what a practice has in place of a table's own parts: its badge, its take-back,
// what it waits for, and its ending.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { send } from "../core/link.js";
import { gameCalled, model, openDialog } from "../core/state.js";
import { dialog, iconButton } from "../core/widgets.js";
import { t, withCards } from "../core/words.js";
import { playBots, puzzleRecord, startLesson } from "./learn.js";

export function leavePractice() {
  send("stoppractising");
}

/** @param {Practice} practice */
export function practiceBadge(practice) {
  const onclick = () => openDialog(() => dialog("confirm", t("Practice"), aboutPractice(practice)));
  return h("button.badge.practice-badge", { onclick }, icon("learn"), t("Practice"));
}

/** @param {Practice} practice */
export function aboutPractice({ title, origin }) {
  return [
    h("strong", {}, title),
    origin && h("p", {}, origin),
    h("p.muted", {}, t("This is only practice. It is never signed, scored or rated.")),
  ];
}

/** @param {Match} match @param {Practice} practice */
export function takeBackButton({ head }, { may_take_back: may }) {
  const props = { disabled: !may, "aria-keyshortcuts": "Backspace", "data-repeats": true };
  return iconButton("undo", t("Take back"), () => send("rewind", { head }), props);
}

/** Say that a practice is being set up, or that the player's table is waiting for them. */
export function practiceNotices() {
  const { preparing, practice, evening, room } = model;
  const isFull = room?.hosting?.may_start && room.table.players.length >= room.table.seats;
  const call = evening?.hurry ?? (isFull && t("Your table is ready to start."));
  return [
    practice &&
      call &&
      h(
        "div.notices",
        {},
        h(
          "p.banner",
          { role: "alert" },
          h("span", {}, call),
          h("button.small", { onclick: leavePractice }, t("To the table")),
        ),
      ),
    preparing &&
      h(
        "div.preparing",
        { role: "status" },
        h("span.busy", {}, h("span.tick")),
        preparing.kind === "puzzle" ? t("Looking for a puzzle…") : t("Reading the match…"),
        h("button.small", { onclick: () => send("stoppreparing") }, t("Cancel")),
      ),
  ];
}

/** @param {Match} match @param {Practice} practice @param {Ending} ending */
export function practiceEnding(match, practice, { headline }) {
  const game = gameCalled(match.terms.game);
  const [first, ...others] = waysOn(match, practice, game);
  const leave = model.lobby ? t("Back to the lobby") : t("Back to the table");
  return h(
    "section.sheet.practice-ending",
    {},
    h("small", {}, practice.title),
    h("h2", { tabindex: -1 }, headline),
    practice.recap && h("p", {}, withCards(practice.recap)),
    practice.kind === "puzzle" && puzzleRecord(game),
    practice.is_solved &&
      !model.settings.progress[game.name]?.streak &&
      h("small", {}, t("A puzzle counts when you solve it with no wrong move and no hint.")),
    practice.kind === "game" &&
      h("p.muted", {}, t("This is only practice. It is never signed, scored or rated.")),
    h(
      "div.ways-on",
      {},
      h("button.primary", { onclick: first.onclick }, first.label),
      others.map(({ label, onclick }) => h("button", { onclick }, label)),
      h("button.quiet", { onclick: leavePractice }, leave),
    ),
  );
}

/**
 * List what the player may do next, the likeliest first.
 * @param {Match} match
 * @param {Practice} practice
 * @param {Game} game
 */
function waysOn({ head }, { kind, guidance }, game) {
  const again = { label: t("Start again"), onclick: () => send("rewind", { head, to_the_start: true }) };
  if (kind === "game") return [again, { label: t("Take back"), onclick: () => send("rewind", { head }) }];
  const puzzle = () => send("findpuzzle", { game: game.name });
  if (kind === "puzzle") return [{ label: t("Next puzzle"), onclick: puzzle }, again];
  const number = game.lessons.findIndex(({ name }) => name === guidance?.name);
  const bot = { label: t("Play a bot"), onclick: () => playBots(game) };
  const lesson = game.lessons.at(number + 1);
  if (!lesson) return game.has_puzzles ? [bot, { label: t("Puzzles"), onclick: puzzle }] : [bot];
  const label = t("Next lesson: {title}", { title: lesson.title });
  const next = { label, onclick: () => startLesson(game, lesson) };
  return number ? [next, bot] : [bot, next];
}
