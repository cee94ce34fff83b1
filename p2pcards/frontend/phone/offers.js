// This module draws a laptop's tables as cards, of which the player chooses one.

import { h } from "../core/dom.js";
import { redraw } from "../core/state.js";
import { hostAvatar, howFull, listedTitle, ruleTags } from "../core/widgets.js";
import { t } from "../core/words.js";

let chosenTable = "";

/** @template {Terms} T @param {T[]} offered @returns {T | undefined} */
export function chosenAmong(offered) {
  return offered.find(({ id }) => id === chosenTable) ?? offered[0];
}

/** @param {Terms[]} offered */
export function tableCards(offered) {
  const chosen = chosenAmong(offered);
  return h("div.offers", {}, offered.map((table) => tableCard(table, table === chosen, offered.length)));
}

/** @param {Terms | undefined} table */
export function sitLabel(table) {
  return table?.club ? t("Join the night") : t("Sit down");
}

/** Say why no table is offered. @param {string} headline @param {string} next */
export function notice(headline, next) {
  return [h("h1", {}, headline), h("p.muted", {}, next)];
}

export function awaitedCard() {
  return h("div.offer.awaited", {}, h("p.muted", {}, t("Looking for tables…")));
}

/** @param {Terms} table @param {boolean} isChosen @param {number} count */
function tableCard(table, isChosen, count) {
  const { id, players } = table;
  const onchange = () => {
    chosenTable = id;
    redraw();
  };
  return h(
    "label.offer",
    { key: id },
    count > 1 && h("input", { type: "radio", name: "table", checked: isChosen, onchange }),
    hostAvatar(table),
    h(
      "div.about",
      {},
      h("h2", {}, listedTitle(table)),
      h("p", {}, players.map((player) => player.name).join(", ") || table.host_name),
      h("small", {}, howFull(table)),
      ruleTags(table),
    ),
  );
}
