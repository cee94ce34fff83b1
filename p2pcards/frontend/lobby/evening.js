// This module draws what an evening's table has besides its chairs: those who wait, the score, and
// the next match.

import { afterAMatch } from "../club/member.js";
import { h } from "../core/dom.js";
import { send } from "../core/link.js";
import { model, openDialog } from "../core/state.js";
import { nameTag } from "../core/widgets.js";
import { t } from "../core/words.js";
import { rulesDialog } from "../dialogs/rules.js";

/** @param {string} heading @param {ScoreTable} score @param {Evening["people"]} [people] */
export function scoreTable(heading, { headings, rows, note }, people) {
  if (!rows.length) return null;
  const row = (/** @type {ScoreTable["rows"][number]} */ { name, key, counts }) => {
    const person = people?.find((each) => each.key === key);
    const isGone = people && (!person || person.status === "away");
    const ready = person?.status === "ready" && !person.bot && h("span.tag.good", {}, t("ready"));
    return h(
      "tr",
      { key, class: { muted: isGone, own: person?.you } },
      h("th", { scope: "row" }, h("div.who", {}, nameTag(name), ready)),
      counts.map((count) => h("td", {}, count)),
    );
  };
  const columns = [heading, ...headings].map((title) => h("th", { scope: "col" }, title));
  return h(
    "table.score",
    { "aria-label": heading, class: { wide: headings.length > 3 } },
    note && h("caption", {}, note),
    h("thead", {}, h("tr", {}, columns)),
    h("tbody", {}, rows.map(row)),
  );
}

/** @param {Evening} evening */
export function tonight({ score, people }) {
  if (model.club) return afterAMatch(model.club);
  return scoreTable(t("Tonight"), score, people);
}

/** Nobody agrees to rules that they haven't been shown. @param {Evening} evening */
export function ruleChange({ changed }) {
  const game = model.rules?.terms.game;
  const onclick = () => game && openDialog(() => rulesDialog(game));
  const read = game && h("button.small", { onclick }, t("Rules"));
  return changed && h("p.notice.with-button", { role: "status" }, h("span", {}, changed), read);
}

/**
 * Draw the button with which each player asks for the next match.
 * @param {Evening} evening
 * @param {Room} room
 */
export function readyButton({ ready, closed, deals, terms, changed }, { watching }) {
  if (ready || closed || watching) return null;
  const label = changed ? t("Play by the new rules") : deals ? t("Next match") : t("Ready");
  // With other rules it is another button, so a tap that was already on its way is dropped.
  return h("button.primary", { key: terms, onclick: () => send("ready", { deals, terms }) }, label);
}
