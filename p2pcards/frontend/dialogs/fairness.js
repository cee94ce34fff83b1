// This module draws the badge that says whether the match is fair, and its explanation.

import { appPoint } from "../core/app_seats.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { model, openDialog } from "../core/state.js";
import { dialog, lentMark } from "../core/widgets.js";
import { t } from "../core/words.js";

/** @param {Match} match */
export function fairnessBadge(match) {
  const cheated = match.verdict === "cheated";
  const onclick = () => openDialog(() => model.match && fairnessDialog(model.match));
  return h(
    "button.badge",
    { class: { bad: cheated }, title: t("Why this game is fair"), onclick },
    icon(cheated ? "cheated" : "fair"),
    h("span.standing", {}, standing(match)),
    match.code && h("span.code", {}, match.code),
  );
}

/** @param {Match} match */
function standing({ verdict }) {
  return { cheated: t("Cheating caught"), fair: t("Proved fair"), unfinished: t("Fair so far") }[
    verdict
  ];
}

/** @param {string} title @param {string} why @param {string} count */
function point(title, why, count) {
  return h(
    "li",
    {},
    icon("check"),
    h("div", {}, h("h3", {}, title), h("p.muted", {}, why), h("p.good", {}, count)),
  );
}

/** What a laptop holds for a player rests on trust, so it gets no tick. @param {Match} match @param {number} seat */
function lentSeat({ terms, seat: own }, seat) {
  const { name: player, held_by: name } = terms.players[seat];
  if (!name) return null;
  const [title, why] =
    seat === own
      ? [
          t("{name}'s laptop holds your hand", { name }),
          t("It shuffles, checks and signs for you, so you rely on its owner for all of this."),
        ]
      : [
          t("{name}'s laptop holds the hand of {player}", { name, player }),
          t("Its owner could see those cards, and play them."),
        ];
  const words = h("div", {}, h("h3", {}, title), h("p.muted", {}, why));
  return h("li", {}, lentMark({ "aria-hidden": true }), words);
}

/** @param {Match} match */
function fairnessDialog(match) {
  const { shuffles = 0, shares = 0, moves = 0, claims = 0 } = match.checked;
  const lender = match.seat !== null && match.terms.players[match.seat].held_by;
  return dialog(
    "fairness",
    standing(match),
    match.ending?.accusation && h("p.notice.bad", {}, match.ending.accusation),
    h(
      "ul.points",
      {},
      match.terms.players.map((_, seat) => lentSeat(match, seat) ?? appPoint(match, seat)),
      point(
        t("Nobody chose the deal"),
        t(
          "Every player shuffled the locked deck and proved that no card was swapped. One honest shuffle is enough.",
        ),
        t("Shuffles checked: {n}", { n: shuffles }),
      ),
      !lender &&
        point(
          t("Only you see your hand"),
          t(
            "Each card carries every player's lock. The others take theirs off, and the last one is yours.",
          ),
          t("Unlockings checked: {n}", { n: shares }),
        ),
      point(
        t("No illegal move lands"),
        lender
          ? t("That laptop checks each signed move. A cheat leaves proof that anyone can audit.")
          : t("Your computer checks each signed move. A cheat leaves proof that anyone can audit."),
        t("Moves checked: {moves}. Claims about hidden cards: {claims}", { moves, claims }),
      ),
    ),
    match.code &&
      h(
        "div.match-code",
        {},
        h("strong.code", {}, match.code),
        h(
          "p.muted",
          {},
          t(
            "Read this match code aloud. If every screen shows the same, nobody is posing as your friend.",
          ),
        ),
      ),
    h(
      "details",
      {},
      h("summary", {}, t("Players' keys")),
      h(
        "dl",
        {},
        match.terms.players.map(({ name, key }) => [
          h("dt", {}, name),
          h("dd", {}, h("code", {}, key)),
        ]),
      ),
    ),
    h(
      "small",
      {},
      t("No proof can stop players from showing each other their cards, or from walking away."),
    ),
  );
}
