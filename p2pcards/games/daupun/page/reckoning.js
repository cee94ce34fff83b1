// This module tells how a round of Daupun was scored, a step at a time.

import { endInterlude, h, latestMatch, t } from "../../toolkit.js";
import { trickRow } from "./tricks.js";

/** @import { Daupun, Reckoning } from "./types.js" */

const CONCEDED_MS = 4000;
const SPECTATOR_MS = 12000;

/** @param {Daupun} before @param {Daupun} after @returns {Scene | null} */
export function reckoningScene(before, after) {
  const reckoning = after.details?.reckoning;
  if (!reckoning || reckoning.told_at === before.details?.reckoning?.told_at) return null;
  return scene(before, after, reckoning);
}

/**
 * A player who has not moved since the round ended may not have read its scoring.
 * @param {Daupun} match
 * @returns {Scene | null}
 */
export function recapScene(match) {
  const { details, log, seat } = match;
  const reckoning = details?.reckoning;
  if (!reckoning) return null;
  const movers = log.slice(reckoning.told_at).flatMap(({ move }) => (move ? [move.seat] : []));
  const hasMovedOn = seat === null ? movers.length > 0 : movers.includes(seat);
  const wasCutShort = match.ending !== null && match.ending.resigned !== null;
  return hasMovedOn || wasCutShort ? null : scene(match, match, reckoning);
}

/** @param {Daupun} before @param {Daupun} after @param {Reckoning} reckoning @returns {Scene} */
function scene(before, after, reckoning) {
  const tricks = after.table.last_round?.tricks ?? [];
  const showdown = tricks.length === 5;
  // From the latest log, since the language may change while the panel is up.
  const steps = () =>
    (latestMatch() ?? after).log
      .slice(reckoning.told_at - (showdown ? 0 : 1), reckoning.told_at + reckoning.steps.length)
      .map((event) => event.text);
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
      h("button.primary", { onclick: endInterlude }, t("Continue")),
    );
  const seats = before.seats.map((seat, number) => ({ ...seat, score: after.seats[number].score }));
  const lasts = !showdown ? CONCEDED_MS : after.seat === null ? SPECTATOR_MS : Infinity;
  return {
    match: { ...before, seats, awaited: [], hand: showdown ? [] : before.hand },
    lasts,
    panel,
  };
}
