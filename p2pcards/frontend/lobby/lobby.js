// This module draws the lobby: the games, the tables nearby, and whatever was left unfinished.

import { clubButton, clubNotice } from "../club/opening.js";
import { animalFace } from "../core/animals.js";
import { h } from "../core/dom.js";
import { chooseFiles } from "../core/files.js";
import { icon } from "../core/icons.js";
import { send } from "../core/link.js";
import { model, openDialog } from "../core/state.js";
import { fan, iconButton } from "../core/widgets.js";
import { t, when } from "../core/words.js";
import { openHistory } from "../dialogs/history.js";
import { confirmAbandoning } from "../dialogs/leaving.js";
import { rulesDialog } from "../dialogs/rules.js";
import { openSetup } from "../dialogs/setup.js";
import { afterOfferingALesson, openLearning, playBots } from "../practice/learn.js";
import { chosenLevel, levelChoice } from "./ladder.js";
import { nearby } from "./nearby.js";
import { presetChoice } from "./presets.js";

/**
 * The app sees no network and takes no guests, so it gives its own parts.
 * @param {Lobby} lobby
 * @param {{beside?: Child, links?: Child, onlyBots?: boolean}} [parts]
 */
export function lobbyScreen(lobby, { beside = nearby(lobby), links, onlyBots = false } = {}) {
  const { name, games } = model;
  return h(
    "main.lobby",
    {},
    h("h1", {}, t("What shall we play, {name}?", { name: name ?? "" })),
    lobby.trouble && troubleNotice(lobby.trouble),
    clubNotice(model.own_club),
    lobby.interrupted.map(interruptedMatch),
    h(
      "section.games",
      { "aria-label": t("Games") },
      games.map((game) => gameTile(game, onlyBots)),
      levelChoice(),
    ),
    beside,
    pastMatches(links),
  );
}

/** @param {Child} [links] */
export function pastMatches(links) {
  return h(
    "nav.row",
    {},
    h("button.quiet", { onclick: openHistory }, icon("history"), t("Past matches")),
    h("button.quiet", { onclick: chooseFiles }, icon("fair"), t("Audit a transcript")),
    clubButton(model.own_club),
    standingsLink(),
    links,
  );
}

/** Link a phone to its node's standings, if any. Another tab keeps the seat alive. */
export function standingsLink() {
  const link = { href: `/standings/${model.language}`, target: "_blank" };
  const areShown = "hasStandings" in document.documentElement.dataset;
  return areShown && h("a.button.quiet", link, icon("people"), t("Standings"));
}

/** @param {Game} game @param {boolean} onlyBots */
function gameTile(game, onlyBots) {
  const [fewest, most] = [game.seats[0], Math.max(...game.seats)];
  const players =
    fewest === most
      ? t("{n} {n|player|players}", { n: most })
      : t("{a} to {b} players", { a: fewest, b: most });
  const play = () => afterOfferingALesson(game.name, () => playBots(game));
  return h(
    "article.game",
    { "aria-label": game.title },
    fan(game.emblem.length ? game.emblem : [null, null, null]),
    h(
      "div.about",
      {},
      h("h2", {}, game.title, h("small", {}, players)),
      h("p.muted", {}, game.blurb),
    ),
    iconButton("help", t("Rules"), () => openDialog(() => rulesDialog(game.name))),
    presetChoice(game, t("Rules of {game}", { game: game.title })),
    h(
      "div.row",
      {},
      !onlyBots && h("button.primary", { onclick: () => openSetup(game) }, t("Open a table")),
      h(onlyBots ? "button.primary" : "button", { onclick: play }, animalFace(chosenLevel()), t("Play a bot")),
      onlyBots && h("button", { onclick: () => openSetup(game, true) }, t("Other rules")),
    ),
    h("button.learn", { onclick: () => openLearning(game.name) }, icon("learn"), t("Learn")),
  );
}

/** @param {string} trouble */
export function troubleNotice(trouble) {
  return h(
    "div.notice.bad.interrupted",
    {},
    h("p", { role: "alert" }, trouble),
    iconButton("close", t("Dismiss"), () => send("dismiss")),
  );
}

/** @param {Lobby["interrupted"][number]} match */
export function interruptedMatch({ id, title, names, at, started }) {
  const heading = started
    ? t("Unfinished: {game}", { game: title })
    : t("You were in a waiting room: {game}", { game: title });
  const giveUp = () => (started ? confirmAbandoning(id) : send("abandon", { id }));
  return h(
    "div.notice.interrupted",
    { key: id },
    h(
      "p",
      {},
      h("strong", {}, heading),
      h("small", {}, `${names.join(", ")} · ${when(at * 1000)}`),
    ),
    h("button.primary", { onclick: () => send("resume", { id }) }, t("Resume")),
    h("button.quiet", { onclick: giveUp }, t("Give it up")),
  );
}
