// Past matches, and the score against each friend.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { openDialog, picture } from "../core/state.js";
import { dialog, iconButton } from "../core/widgets.js";
import { t, when } from "../core/words.js";
import { openReplay } from "./report.js";

export async function openHistory() {
  const past = await (await fetch("history")).json();
  openDialog(() => historyDialog(past));
}

/** @param {Past} past */
function historyDialog({ matches, scores }) {
  const headings = [t("Against"), t("Wins"), t("Losses"), t("Even")];
  return dialog(
    "history",
    t("Past matches"),
    !matches.length &&
      h("p.muted", {}, t("Nothing yet. Every match that you play is kept here, with its replay.")),
    scores.length > 0 &&
      h(
        "table",
        {},
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            headings.map((heading) => h("th", {}, heading)),
          ),
        ),
        h("tbody", {}, scores.map(scoreRow)),
      ),
    h("ul.past", {}, matches.map(matchRow)),
  );
}

/** @param {Past["scores"][number]} score */
function scoreRow({ name, key, won, lost, level }) {
  const counts = [won, lost, level].map((count) => h("td", {}, count));
  return h("tr", {}, h("td", {}, name, h("small", { title: key }, key.slice(0, 17))), counts);
}

/** @param {Past["matches"][number]} past */
function matchRow({ match, game, started, seats, verdict, outcome, got_out }) {
  const none = got_out ? t("Got out") : t("Unfinished");
  const outcomes = { won: t("Win"), lost: t("Loss"), drawn: t("A draw"), none };
  const title = picture.games.find(({ name }) => name === game)?.title ?? game;
  const cheated = verdict === "cheated";
  const save = { href: `transcript/${match}`, download: "", title: t("Save the transcript") };
  return h(
    "li",
    {},
    h(
      "div.about",
      {},
      h("strong", {}, title),
      h(
        "span.tag",
        { class: { good: outcome === "won" || got_out, bad: cheated || outcome === "lost" } },
        cheated ? t("Cheating caught") : outcomes[outcome ?? "none"],
      ),
      h("small", {}, `${seats.join(", ")} · ${when(started)}`),
    ),
    iconButton("play", t("Replay"), () => openReplay(match)),
    h("a.button.quiet.round", { ...save, "aria-label": save.title }, icon("save")),
  );
}
