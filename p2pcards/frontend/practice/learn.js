// This module has the ways into practice: the list of lessons and puzzles, and the one offer that a
// newcomer gets.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { send } from "../core/link.js";
import { gameCalled, model, openDialog, redraw } from "../core/state.js";
import { choice, closeDialog, dialog, fan, iconButton } from "../core/widgets.js";
import { t } from "../core/words.js";
import { chosenPreset } from "../lobby/presets.js";

/** The offer at a table is spent once it is drawn, and stays until it is answered or a match starts. */
let standingOffer = "";

/** @param {Game} game @param {LessonListing} lesson */
export function startLesson(game, lesson) {
  send("learn", { game: game.name, lesson: lesson.name });
}

/** Start a real match against bots or, where no table can be opened, a practice. @param {Game} game */
export function playBots(game) {
  if (!model.lobby?.may_host) return practise(game);
  const { options, seats } = chosenPreset(game);
  const bots = Array(seats - 1).fill(model.settings.level);
  send("host", { game: game.name, seats, options, bots, private: true });
}

/** @param {Game} game */
function practise(game) {
  const { options, seats } = chosenPreset(game);
  send("practise", { game: game.name, seats, options });
}

/** @param {string} [name] The game to show first. */
export function openLearning(name = model.games[0].name) {
  openDialog(() => learningDialog(gameCalled(name)));
}

/** @param {string} [name] */
export function learnButton(name) {
  const onclick = () => openLearning(model.games.find((game) => game.name === name)?.name);
  return h("button.quiet", { onclick }, icon("learn"), t("Lessons and puzzles"));
}

/** @param {Game} game */
function learningDialog(game) {
  const done = model.settings.progress[game.name]?.lessons ?? [];
  /** @type {[string, string][]} */
  const games = model.games.map(({ name, title }) => [name, title]);
  const next = game.lessons.find(({ name }) => !done.includes(name));
  const lessons = game.lessons.map((lesson, index) => {
    const isDone = done.includes(lesson.name);
    const mark = isDone ? h("span", { role: "img", "aria-label": t("done") }, icon("check")) : index + 1;
    const state = { done: isDone, next: lesson === next };
    return row(mark, lesson.title, h("small", {}, lesson.about), () => startLesson(game, lesson), state);
  });
  return dialog(
    "learning",
    t("Learn"),
    games.length > 1 && choice(t("Game"), games, game.name, openLearning),
    lessons.length > 0 && h("ol", {}, lessons),
    h(
      "ul",
      {},
      game.has_puzzles &&
        row(
          icon("puzzle"),
          t("Puzzles"),
          [h("small", {}, t("Endings in which just one move wins.")), puzzleRecord(game)],
          () => send("findpuzzle", { game: game.name }),
        ),
      row(
        icon("bot"),
        t("Practise against a bot"),
        h("small", {}, t("With hints and take-backs. It counts for nothing.")),
        () => practise(game),
      ),
    ),
  );
}

/**
 * @param {Child} mark
 * @param {string} title
 * @param {Child} about
 * @param {() => void} start
 * @param {Record<string, boolean>} [state]
 */
function row(mark, title, about, start, state) {
  const onclick = () => {
    closeDialog();
    start();
  };
  const words = h("span.about", {}, title, about);
  return h("li", {}, h("button", { class: state, onclick }, h("span.mark", {}, mark), words));
}

/** @param {Game} game */
export function puzzleRecord({ name }) {
  const { level = 1, streak = 0, best = 0 } = model.settings.progress[name] ?? {};
  return h(
    "span.tags",
    {},
    h("span.tag.score", {}, t("Level {n}", { n: level })),
    h("span.tag", { class: { good: streak } }, t("Streak: {n}", { n: streak })),
    best > 0 && h("span.tag", {}, t("Best: {n}", { n: best })),
  );
}

/**
 * Go on to a match, but first offer a newcomer the game's first lesson.
 * @param {string} name
 * @param {() => void} goOn
 */
export function afterOfferingALesson(name, goOn) {
  if (!model.new_to.includes(name)) return goOn();
  send("noteoffer", { game: name });
  const game = gameCalled(name);
  const answer = (/** @type {() => void} */ act) => () => {
    closeDialog();
    act();
  };
  const learn = answer(() => startLesson(game, game.lessons[0]));
  openDialog(() =>
    dialog(
      "first-lesson",
      t("New to {game}?", { game: game.title }),
      fan(game.emblem),
      h("p", {}, t("Learn it by playing a short guided game. It stays under Learn, too.")),
      h(
        "div.row.even",
        {},
        h("button.skip", { onclick: answer(goOn) }, t("Skip, and play")),
        h("button.primary", { autofocus: true, onclick: learn }, t("Teach me")),
      ),
    ),
  );
}

/**
 * Offer a newcomer the first lesson of a table's game, in its room or before a phone sits down.
 * @param {Terms} table
 */
export function lessonOffer({ id, game: name }) {
  const [key, game] = [`${id} ${name}`, gameCalled(name)];
  if (standingOffer !== key && !model.new_to.includes(name)) return null;
  const mount = () => {
    standingOffer = key;
    send("noteoffer", { game: name });
  };
  const decline = () => {
    withdrawOffer();
    redraw();
  };
  return h(
    "div.notice.lesson-offer",
    { key, mount },
    h(
      "p",
      {},
      h("strong", {}, t("New to {game}?", { game: game.title })),
      h("small", {}, t("Learn it in a short guided game.")),
    ),
    h("button", { onclick: () => startLesson(game, game.lessons[0]) }, t("Teach me")),
    iconButton("close", t("No, thanks"), decline),
  );
}

export function withdrawOffer() {
  standingOffer = "";
}
