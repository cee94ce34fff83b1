// This module draws the end of a match: the result, whether it was fair, the evening's tally, and
// what is next.

import { reviewButton } from "../coach/review.js";
import { animalFace } from "../core/animals.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { send } from "../core/link.js";
import { model, openDialog } from "../core/state.js";
import { isOurs, teamName } from "../core/teams.js";
import { avatar, nameTag } from "../core/widgets.js";
import { t } from "../core/words.js";
import { leaveMatch } from "../dialogs/leaving.js";
import { openReplay, saveReportLink } from "../dialogs/report.js";
import { awards } from "../lobby/awards.js";
import { readyButton, ruleChange, tonight } from "../lobby/evening.js";
import { levelInWords } from "../lobby/ladder.js";
import { tableDialog } from "../lobby/room.js";
import { learnButton } from "../practice/learn.js";
import { podium } from "./podium.js";

/** @param {Match} match @param {Board} board @param {Ending} ending */
export function endingPanel(match, board, ending) {
  return h(
    "section.sheet.ending",
    { class: { bad: ending.accusation } },
    story(match, board, ending),
    onward(match, ending),
  );
}

/** @param {Match} match @param {Board} board @param {Ending} ending */
function story(match, board, ending) {
  const { headline, resignation, consolation } = ending;
  const { evening } = model;
  const isPlayedFairly = ending.has_result && !ending.accusation;
  return h(
    "div.story",
    {},
    h(
      "div.outcome",
      {},
      h("h2", { tabindex: -1 }, headline),
      resignation && h("p", {}, resignation),
      isPlayedFairly && finalScores(match),
      awards(),
      isPlayedFairly && [podium(match, board, ending), board.epilogue(match)],
      consolation && h("p.consolation", {}, consolation),
      ending.accusation ? accusation(ending.accusation) : ending.has_result && fairness(match),
      ending.claim && claim(match, ending),
    ),
    evening
      ? h("div.tally", {}, tonight(evening))
      : isPlayedFairly && tally(match, board, ending),
  );
}

/**
 * The sheet grows upwards, so whatever may come later is drawn above the buttons that are there.
 * @param {Match} match
 * @param {Ending} ending
 */
function onward(match, ending) {
  const { evening, room } = model;
  const leave = evening ? t("Leave the table") : t("Back to the lobby");
  const maySitAgain = match.seat !== null && ending.has_result && !ending.accusation;
  return h(
    "div.onward",
    {},
    evening && room && news(evening, room),
    evening?.ready && !evening.closed && learnButton(match.terms.game),
    nextLevel(match, ending),
    hands(match, ending),
    evening && room
      ? nextMatch(evening, room)
      : maySitAgain && h("div.row.even.next", {}, ending.rematch && rematch(match, ending.absent)),
    h(
      "div.row.even",
      {},
      reviewButton(match),
      h("button", { onclick: () => openReplay(match.id) }, icon("play"), t("Replay")),
    ),
    h(
      "div.minor",
      {},
      h("a.button.quiet", { href: `transcript/${match.id}`, download: "" }, t("Save the transcript")),
      saveReportLink(`replay/${match.id}`),
      h("button.quiet", { onclick: () => leaveMatch(match) }, leave),
    ),
  );
}

/** @param {Match} match @param {Ending} ending */
function nextLevel({ id, seat }, { losers }) {
  const level = model.suggested_level;
  if (!level) return null;
  const values = { level: levelInWords(level) };
  const hasLost = losers.some((loser) => loser === seat);
  return h(
    "button.next-level",
    { onclick: () => send("playlevel", { match: id, level: level.name }) },
    animalFace(level),
    hasLost ? t("Step down: {level}", values) : t("Step up: {level}", values),
  );
}

/** @param {Match} match @param {Ending} ending */
function claim({ id }, ending) {
  const onclick = () => send("dispute", { match: id });
  return [
    h("p.muted", {}, ending.claim),
    ending.may_dispute && h("button.small", { onclick }, t("I was here: dispute it")),
  ];
}

/** In a game of bluffs, each person chooses whether the replay has their hands. @param {Match} match @param {Ending} ending */
function hands({ id }, { hidden_hands: hidden, shown_hands: shown }) {
  const onclick = () => send("showhands", { match: id });
  return (
    (hidden || shown) &&
    h(
      "div.hands",
      {},
      h("small", { role: "status" }, [shown, hidden].filter(Boolean).join(" ")),
      hidden && h("button.small", { onclick }, t("Show the hands")),
    )
  );
}

/** List the final scores, in a game that has scores of its own. @param {Match} match */
function finalScores({ seats }) {
  const scores = seats.map(({ name, score }) => `${name} ${score}`).join(", ");
  return seats[0].score !== null && h("p", {}, t("Final score: {scores}", { scores }));
}

/** @param {Evening} evening @param {Room} room */
function news(evening, room) {
  const isElsewhere = room.lost || evening.in_play;
  return [
    evening.hurry && !room.lost && h("p.notice", { role: "status" }, evening.hurry),
    isElsewhere && readyButton(evening, room) && status(evening),
    ruleChange(evening),
  ];
}

/** @param {Evening} evening @param {Room} room */
function nextMatch(evening, room) {
  const change = h("button", { onclick: () => openDialog(tableDialog) }, t("Change the table"));
  return h(
    "div.row.even.next",
    {},
    readyButton(evening, room) ?? status(evening),
    room.hosting && !evening.closed && change,
  );
}

/** @param {Evening} evening */
function status(evening) {
  return h("p.muted", { role: "status" }, evening.status);
}

/** @param {string} what */
function accusation(what) {
  return [
    h("p.notice.bad", {}, what),
    h(
      "p.muted",
      {},
      t("The match has stopped. The transcript holds the signed proof, and anyone can check it."),
    ),
  ];
}

/** @param {Match} match */
function fairness({ verdict, awaited, seats, wait_reason }) {
  if (verdict === "fair") {
    return h(
      "p.verdict.good",
      {},
      icon("fair"),
      t("Fair: every proof checked, and every seat sealed it."),
    );
  }
  const names = awaited.map((seat) => seats[seat].name).join(", ");
  const lacking = t("The result still lacks the signature of: {names}", { names });
  const why = wait_reason && wait_reason.reason !== "thinking" && h("small", {}, wait_reason.text);
  return h("p.verdict.muted", {}, lacking, why);
}

/** @param {Match} match @param {Board} board @param {Ending} ending */
function tally(match, board, { number, losers }) {
  const lostTag = (/** @type {number} */ seat) =>
    losers.includes(seat) && h("span.tag.bad", {}, t("lost the match"));
  const losses = (/** @type {number} */ seat) =>
    h("strong", {}, t("{n} {n|loss|losses}", { n: match.seats[seat].losses }));
  const nameOf = (/** @type {number[]} */ team) =>
    h("small", {}, teamName(match.teams, team, match.seat));
  const teamRows = match.teams.map((team) =>
    h(
      "li.team",
      { class: { ours: isOurs(team, match.seat) } },
      h(
        "div.members",
        {},
        h("div.notes", {}, nameOf(team), lostTag(team[0])),
        team.map((seat) => h("div.member", {}, player(match, board, seat, null))),
      ),
      losses(team[0]),
    ),
  );
  const rows = teamRows.length
    ? teamRows
    : match.seats.map((_, seat) =>
        h("li", {}, player(match, board, seat, lostTag(seat)), losses(seat)),
      );
  const heading = t("After {n} {n|match|matches}", { n: number });
  return h("div.tally", {}, h("small", {}, heading), h("ul", {}, rows));
}

/** @param {Match} match @param {Board} board @param {number} seat @param {Child} tag */
function player(match, board, seat, tag) {
  const { name, score, wants_rematch } = match.seats[seat];
  const notes = h(
    "div.notes",
    {},
    tag,
    score !== null && board.notes(match, seat),
    wants_rematch && h("span.tag.good", {}, t("ready")),
  );
  return [avatar(match.terms, seat), h("div.who", {}, nameTag(name), notes)];
}

/** @param {Match} match @param {string[]} gone */
function rematch({ id, seats, seat }, gone) {
  if (gone.length)
    return h("p.muted", {}, t("No rematch without {names}.", { names: gone.join(", ") }));
  const asked = seats[seat ?? 0].wants_rematch;
  const label = asked ? t("Waiting for the others…") : t("Rematch");
  return h(
    "button.primary",
    { disabled: asked, onclick: () => send("rematch", { match: id }) },
    label,
  );
}
