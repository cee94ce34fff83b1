// This module shows teams as one reader sees them. A spectator has no seat, and sees the table from
// seat 0.

import { h } from "./dom.js";
import { t } from "./words.js";

/**
 * Say whether a team has the colour of the near side.
 * @param {number[]} team
 * @param {number | null} own
 */
export function isOurs(team, own) {
  return team.includes(own ?? 0);
}

/** @param {number[][]} teams @param {number[]} team @param {number | null} own */
export function teamName(teams, team, own) {
  if (own !== null && team.includes(own)) return t("Your team");
  if (own !== null && teams.length === 2) return t("Opponents");
  return t("Team {n}", { n: teams.indexOf(team) + 1 });
}

/** @param {Match} match @param {number} seat */
export function isOnOurTeam({ teams, seat: own }, seat) {
  return teams.some((team) => team.includes(seat) && isOurs(team, own));
}

/**
 * Name a seat's team in words, for those who can't tell the colour.
 * @param {Match} match
 * @param {number} seat
 */
export function teamTag({ teams, seat: own }, seat) {
  const team = teams.find((each) => each.includes(seat));
  if (!team || seat === own) return null;
  if (own === null) return h("span.team-tag", {}, teamName(teams, team, own));
  return team.includes(own) && h("span.team-tag", {}, t("partner"));
}
