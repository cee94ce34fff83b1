// This module draws the room's screen, to be read from across the room. It takes no input.

import { h } from "../core/dom.js";
import { model } from "../core/state.js";
import { fan } from "../core/widgets.js";
import { t } from "../core/words.js";
import { qrCode } from "../lobby/phones.js";
import { boardIsReady } from "../table/boards.js";
import { matchScreen } from "../table/match.js";
import { playerLine, rankingLines, stateTag, tableTitle } from "./state.js";

/** A longer ranking gets a wider panel. */
const ONE_COLUMN = 20;

/** @param {NightView} night @param {Child} languageSwitch */
export function roomScreen(night, languageSwitch) {
  const isCheckingIn = !night.round && !night.is_over;
  const hasSmallCode = night.way && !isCheckingIn && !night.is_over;
  return h(
    "main.hall",
    { class: { crowded: night.ranking.length > ONE_COLUMN } },
    h(
      "header",
      {},
      h("div.title", {}, h("h1", {}, night.name), h("p", {}, night.rules, languageSwitch)),
      h("p.heading", { role: "status" }, night.heading),
      hasSmallCode && night.way && qrCode(night.way),
    ),
    h("div.floor", {}, isCheckingIn ? checkingIn(night) : [centre(night), ranking(night)]),
  );
}

/** @param {NightView} night */
function checkingIn({ way, command, checked_in: players }) {
  const names = players.map((player) => h("li", { key: player.key }, playerLine(player)));
  return [
    h(
      "section.way-in",
      {},
      way && [qrCode(way), h("p", {}, t("Scan to check in, or type:")), h("p.address", {}, way.address)],
      command && h("p.command", {}, t("On a laptop:"), " ", h("code", {}, command)),
    ),
    h(
      "section.panel.arrivals",
      {},
      h("h2", {}, t("Checked in: {n}", { n: players.length })),
      h("ul.fitted", {}, names),
    ),
  ];
}

/** @param {NightView} night */
function centre(night) {
  const { match } = model;
  if (night.is_over) return champion(night);
  if (match && night.featured && boardIsReady(match)) {
    const title = h("h2", {}, tableTitle(night, night.featured));
    return h("section.featured", { inert: true }, title, matchScreen(match));
  }
  const byes = night.byes.map(({ name }) => name).join(", ");
  return h(
    "section.tables-now",
    {},
    h("ul.fitted", {}, night.tables.map((table) => tableCard(night, table))),
    byes && h("p.byes", {}, t("Sitting this round out: {names}", { names: byes })),
  );
}

/** @param {NightView} night @param {NightTable} table */
function tableCard(night, { number, state, players }) {
  return h(
    "li.table-card",
    { key: number, "data-state": state, "aria-label": tableTitle(night, number) },
    h("h2", {}, night.is_final ? "★" : number, stateTag(state)),
    h("ul", {}, players.map((player) => h("li", { key: player.key }, playerLine(player)))),
  );
}

/** @param {NightView} night */
function champion({ champions }) {
  if (!champions.length) return h("section.champion", {}, h("p", {}, t("No match has a result.")));
  return h(
    "section.champion",
    {},
    fan(["AS", "AH", "AC", "AD"]),
    h("p", {}, t("{n|Champion|Champions}", { n: Math.min(2, champions.length) })),
    h("div.fitted", { "data-largest": 1 / 6 }, champions.map((name) => h("h2", {}, name))),
  );
}

/** @param {NightView} night */
function ranking({ ranking: rows }) {
  const lines = h("ol.fitted.ranking", { "data-smallest": 1 / 39, "data-largest": 1 / 24 }, rankingLines(rows));
  const legend = rows.some((row) => row.finalist) && h("span.legend", {}, `★ ${t("The final")}`);
  return rows.length > 0 && h("section.panel.standing", {}, h("h2", {}, t("Ranking"), legend), lines);
}
