// What a table for the evening has besides its chairs: those who wait, the score, and the next deal.

import { h } from "../core/dom.js";
import { send } from "../core/link.js";
import { nameTag } from "../core/widgets.js";
import { t } from "../core/words.js";

/** @param {string} heading @param {Score} score @param {Evening["people"]} [people] */
export function scoreTable(heading, { headings, rows }, people) {
  if (!rows.length) return null;
  const row = (/** @type {Score["rows"][number]} */ { name, key, counts }) => {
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
    { "aria-label": heading },
    h("thead", {}, h("tr", {}, columns)),
    h("tbody", {}, rows.map(row)),
  );
}

/** @param {Evening} evening */
export function tonight({ score, people }) {
  return scoreTable(t("Tonight"), score, people);
}

/** For the keeper, when a phone has come back under a new key. @param {Evening} evening */
export function twinOffers({ score }) {
  return score.twins.map(({ name, old, new: fresh }) =>
    h(
      "p.notice.twin",
      { key: old + fresh },
      t("{name} has a new key. Is it the {name} who played earlier?", { name }),
      h(
        "button.small",
        { onclick: () => send("joinscores", { old, new: fresh }) },
        t("Join their scores"),
      ),
    ),
  );
}

/** One tap each. @param {Evening} evening @param {Room} room */
export function readyButton({ ready, closed, deals }, { watching }) {
  if (ready || closed || watching) return null;
  return h("button.primary", { onclick: () => send("ready", { deals }) }, deals ? t("Next deal") : t("Ready"));
}
