// This module draws the lobby: the games, the tables nearby, and whatever was left unfinished.

import { h } from "../core/dom.js";
import { chooseFiles } from "../core/files.js";
import { icon } from "../core/icons.js";
import { configure, send } from "../core/link.js";
import { model, openDialog } from "../core/state.js";
import { botLevels, choice, fan, iconButton } from "../core/widgets.js";
import { t, when } from "../core/words.js";
import { openHistory } from "../dialogs/history.js";
import { confirmAbandoning } from "../dialogs/leaving.js";
import { rulesDialog } from "../dialogs/rules.js";
import { openSetup } from "../dialogs/setup.js";
import { nearby } from "./nearby.js";
import { chosenPreset, presetChoice } from "./presets.js";

/** @param {Lobby} lobby */
export function lobbyScreen(lobby) {
  const { name, games, settings } = model;
  return h(
    "main.lobby",
    {},
    h("h1", {}, t("What shall we play, {name}?", { name: name ?? "" })),
    lobby.trouble && troubleNotice(lobby.trouble),
    lobby.interrupted.map(interruptedMatch),
    h(
      "section.games",
      { "aria-label": t("Games") },
      games.map(gameTile),
      choice(t("Bot level"), botLevels(), settings.level, (level) => configure({ level })),
    ),
    nearby(lobby),
    pastMatches(),
  );
}

export function pastMatches() {
  return h(
    "nav.row",
    {},
    h("button.quiet", { onclick: openHistory }, icon("history"), t("Past matches")),
    h("button.quiet", { onclick: chooseFiles }, icon("fair"), t("Audit a transcript")),
    standingsLink(),
  );
}

/** Link a phone to its node's standings, if any. Another tab keeps the seat alive. */
export function standingsLink() {
  const link = { href: `/standings/${model.language}`, target: "_blank" };
  const areShown = "hasStandings" in document.documentElement.dataset;
  return areShown && h("a.button.quiet", link, icon("people"), t("Standings"));
}

/** @param {Game} game */
function gameTile(game) {
  const [fewest, most] = [game.seats[0], Math.max(...game.seats)];
  const players =
    fewest === most
      ? t("{n} {n|player|players}", { n: most })
      : t("{a} to {b} players", { a: fewest, b: most });
  const { options, seats } = chosenPreset(game);
  const bots = Array(seats - 1).fill(model.settings.level);
  const playBots = () =>
    send("host", { game: game.name, seats, options, bots, private: true });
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
      h("button.primary", { onclick: () => openSetup(game) }, t("Open a table")),
      h("button", { onclick: playBots }, icon("bot"), t("Play a bot")),
    ),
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
