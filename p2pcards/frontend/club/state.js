// This module has what a club's two screens share: their part of the view model, and its words.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { model } from "../core/state.js";
import { t } from "../core/words.js";
import { rankingCells } from "./member.js";

export const club = /** @type {Partial<NightViewModel>} */ (/** @type {unknown} */ (model));

/** @param {NightView} night @param {number} number */
export function tableTitle({ is_final: isFinal }, number) {
  return isFinal ? t("The final") : t("Table {n}", { n: number });
}

/** @param {NightTable["state"]} state */
export function stateTag(state) {
  const words = { seated: t("Taking seats"), playing: t("In play"), played: t("Finished"), void: t("No result") };
  return h(`span.state.${state}`, { key: state }, words[state]);
}

/** @param {NightPlayer} player */
export function playerLine({ name, bot, away, place }) {
  return [
    place && h("b.place", { class: { first: place === 1 } }, place),
    bot && icon("bot"),
    h("span.player", { class: { away }, title: away ? t("disconnected") : null }, name),
  ];
}

/** @param {NightRow[]} rows */
export function rankingLines(rows) {
  return rows.map((row) => h("li", { key: row.key, class: { out: row.out, first: row.place === 1 } }, rankingCells(row)));
}
