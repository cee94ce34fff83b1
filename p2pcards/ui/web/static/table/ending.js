// The end of a match: the result, whether it was fair, the evening's tally, and what next.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { send } from "../core/link.js";
import { avatar, nameTag } from "../core/widgets.js";
import { t } from "../core/words.js";
import { leaveMatch } from "../dialogs/leaving.js";
import { openReplay } from "../dialogs/report.js";

/** @param {Match} match @param {Board} board @param {Ending} ending */
export function endingPanel(match, board, ending) {
  const { headline, resigned } = ending;
  return h(
    "section.sheet.ending",
    { class: { bad: ending.accusation } },
    h(
      "div.outcome",
      {},
      h("h2", { tabindex: -1 }, headline),
      resigned !== null && h("p", {}, t("{name} resigned.", { name: match.seats[resigned].name })),
      ending.accusation ? accusation(ending.accusation) : fairness(match),
    ),
    !ending.accusation && tally(match, board, ending),
    h(
      "div.onward",
      {},
      ending.rematch && match.seat !== null && rematch(match, match.seat),
      h(
        "div.row.even",
        {},
        h("button", { onclick: () => openReplay(match.id) }, icon("play"), t("Replay")),
        h(
          "a.button",
          { href: `transcript/${match.id}`, download: "" },
          icon("save"),
          t("Save the transcript"),
        ),
      ),
      h("button.quiet", { onclick: () => leaveMatch(match) }, t("Back to the lobby")),
    ),
  );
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
function fairness({ verdict, awaited, seats, holdup }) {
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
  const why = holdup && holdup.reason !== "thinking" && h("small", {}, holdup.text);
  return h("p.verdict.muted", {}, lacking, why);
}

/** @param {Match} match @param {Board} board @param {Ending} ending */
function tally(match, board, { number, losers }) {
  const rows = match.seats.map(({ name, score, losses, wants_rematch }, seat) =>
    h(
      "li",
      {},
      avatar(match.terms, seat),
      h(
        "div.who",
        {},
        nameTag(name),
        h(
          "div.notes",
          {},
          losers.includes(seat) && h("span.tag.bad", {}, t("lost the match")),
          score !== null && board.notes(match, seat),
          wants_rematch && h("span.tag.good", {}, t("ready")),
        ),
      ),
      h("strong", {}, losses),
    ),
  );
  const heading = t("Losses in {n} {n|match|matches}", { n: number });
  return h("div.tally", {}, h("small", {}, heading), h("ul", {}, rows));
}

/** @param {Match} match @param {number} own */
function rematch({ id, seats }, own) {
  const gone = seats.filter((seat) => seat.presence !== "here").map((seat) => seat.name);
  if (gone.length)
    return h("p.muted", {}, t("No rematch without {names}.", { names: gone.join(", ") }));
  const asked = seats[own].wants_rematch;
  const label = asked ? t("Waiting for the others…") : t("Rematch");
  return h(
    "button.primary",
    { disabled: asked, onclick: () => send("rematch", { match: id }) },
    label,
  );
}
