// How a round of Daupun was scored, told a step at a time.

import { endInterlude, h, latestMatch, t } from "../../toolkit.js";
import { trickRow } from "./tricks.js";

/** @import { Daupun } from "./types.js" */

const CONCEDED_MS = 2500;
const SPECTATOR_MS = 12000;

/** @param {Daupun} before @param {Daupun} after @returns {Scene | null} */
export function reckoningScene(before, after) {
  const { details: reckoning, table } = after;
  if (!reckoning || reckoning.told_at === before.details?.told_at) return null;
  const tricks = table.last_round?.tricks ?? [];
  const showdown = tricks.length === 5;
  // From the latest log, since the language may change while the panel is up.
  const steps = () =>
    (latestMatch() ?? after).log
      .slice(reckoning.told_at - (showdown ? 0 : 1), reckoning.told_at + reckoning.steps.length)
      .map((event) => event.text);
  const goOn = {
    onclick: endInterlude,
    mount: (/** @type {HTMLElement} */ button) => button.focus(),
  };
  const panel = () =>
    h(
      "section.sheet.reckoning",
      { class: { showdown }, role: "alert" },
      h("h2", {}, t("The round is over")),
      showdown && trickRow(after, tricks, null, reckoning.annulled),
      h(
        "ol",
        {},
        steps().map((text, step) => h("li", { style: { "--step": step } }, text)),
      ),
      h("button.primary", goOn, t("Continue")),
    );
  const seats = before.seats.map((seat, number) => ({ ...seat, score: after.seats[number].score }));
  const lasts = !showdown ? CONCEDED_MS : after.seat === null ? SPECTATOR_MS : Infinity;
  return {
    match: { ...before, seats, awaited: [], hand: showdown ? [] : before.hand },
    lasts,
    panel,
  };
}
