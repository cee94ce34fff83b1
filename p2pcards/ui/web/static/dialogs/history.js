// Past matches, and the score against each friend.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { openDialog, picture } from "../core/state.js";
import { dialog, iconButton } from "../core/widgets.js";
import { t, when } from "../core/words.js";
import { openReplay } from "./report.js";

export async function openHistory() {
  /** @type {Past} */
  const { matches, scores } = await (await fetch(`history?language=${picture.language}`)).json();
  const headings = [t("Against"), t("Wins"), t("Losses"), t("Even")];
  openDialog(() =>
    dialog(
      "history",
      t("Past matches"),
      !matches.length && h("p.muted", {}, t("Nothing yet. Every match that you play is kept here, with its replay.")),
      scores.length > 0 &&
        h(
          "table",
          {},
          h("thead", {}, h("tr", {}, headings.map((heading) => h("th", {}, heading)))),
          h("tbody", {}, scores.map(scoreRow)),
        ),
      h("ul.past", {}, matches.map(matchRow)),
    ),
  );
}

/** @param {Past["scores"][number]} score */
function scoreRow({ name, key, won, lost, level }) {
  const counts = [won, lost, level].map((count) => h("td", {}, count));
  return h("tr", {}, h("td", {}, name, h("small", {}, key)), counts);
}

/** @param {Past["matches"][number]} past */
function matchRow({ match, title, started, seats, verdict, outcome }) {
  const outcomes = { won: t("Win"), lost: t("Loss"), drawn: t("A draw"), none: t("Unfinished") };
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
        { class: { good: outcome === "won", bad: cheated || outcome === "lost" } },
        cheated ? t("Cheating caught") : outcomes[outcome ?? "none"],
      ),
      h("small", {}, `${seats.join(", ")} · ${when(started)}`),
    ),
    iconButton("play", t("Replay"), () => openReplay(match)),
    h("a.button.quiet.round", { ...save, "aria-label": save.title }, icon("save")),
  );
}
