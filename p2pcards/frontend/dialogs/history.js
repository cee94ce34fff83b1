// This dialog shows past matches, and the score against each friend in each game.

import { openReview } from "../coach/review.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { request } from "../core/link.js";
import { model, openDialog, redraw, showToast } from "../core/state.js";
import { dialog, iconButton } from "../core/widgets.js";
import { t, when } from "../core/words.js";
import { scoreTable } from "../lobby/evening.js";
import { openReplay } from "./report.js";

/** Each takes the peer an audit, so they are asked for one at a time. */
let askingForScores = Promise.resolve();

export async function openHistory() {
  try {
    showHistory(await request("history"), null);
  } catch (error) {
    showToast(/** @type {Error} */ (error).message);
  }
}

/** @param {Past} past @param {string | null} replayed The match to come back to. */
function showHistory(past, replayed) {
  openDialog(() =>
    dialog(
      "history",
      t("Past matches"),
      !past.matches.length &&
        h("p.muted", {}, t("Nothing yet. Every match that you play is kept here, with its replay.")),
      past.evenings.map(({ started, score }) => scoreTable(when(started * 1000), score)),
      [...new Set(past.standings.map(({ title }) => title))].map((title) =>
        standingsIn(title, past),
      ),
      h(
        "ul.past",
        // Another tab can change the language.
        {
          key: past.language + model.language,
          mount: () => past.language !== model.language && openHistory(),
        },
        past.matches.map((match) => matchRow(match, past, match.match === replayed)),
      ),
    ),
  );
}

/** @param {string} game @param {Past} past */
function standingsIn(game, { standings }) {
  const headings = [t("Wins"), t("Losses"), t("Even")].map((heading) => h("th", {}, heading));
  const rows = standings
    .filter(({ title }) => title === game)
    .map(({ name, key, counts }) =>
      h(
        "tr",
        {},
        h("td", {}, name, h("small", { title: key }, key.slice(0, 17))),
        counts.map((count) => h("td", {}, count)),
      ),
    );
  return h(
    "table",
    { "aria-label": game },
    h("thead", {}, h("tr", {}, h("th", {}, h("h3", {}, game)), headings)),
    h("tbody", {}, rows),
  );
}

/** @param {PastMatch} row @param {Past} past @param {boolean} focused */
function matchRow(row, past, focused) {
  const { match, title, rules, started, seats, verdict, outcome, got_out, scores } = row;
  const none = withNoLoser(row);
  const outcomes = { won: t("Win"), lost: t("Loss"), drawn: t("A draw"), none };
  const cheated = verdict === "cheated";
  const save = { href: `transcript/${match}`, download: "", title: t("Save the transcript") };
  const back = () => showHistory(past, match);
  const replay = iconButton("play", t("Replay"), () => openReplay(match, back));
  replay.props.autofocus = focused;
  return h(
    "li",
    { mount: (/** @type {Element} */ element) => fetchScoresWhenSeen(row, element) },
    h(
      "div.about",
      {},
      h(
        "p.tags",
        {},
        h("strong", {}, title),
        h(
          "span.tag",
          { class: { good: outcome === "won" || (got_out && !row.line_up), bad: cheated || outcome === "lost" } },
          cheated ? t("Cheating caught") : outcomes[outcome ?? "none"],
        ),
        scores && h("span.tag.score", {}, scores.join(" : ")),
      ),
      h("small", {}, `${row.line_up ?? seats.join(", ")} · ${when(started * 1000)}`),
      row.forfeit && h("small", {}, row.forfeit),
      h("small.house-rules", {}, rules.join(", ") || t("Usual rules")),
    ),
    row.can_be_reviewed && iconButton("review", t("Review"), () => openReview(match, back)),
    replay,
    h("a.button.quiet.round", { ...save, "aria-label": save.title }, icon("save")),
  );
}

/** @param {PastMatch} row */
function withNoLoser(row) {
  if (row.got_out) return t("Got out");
  if (row.is_void) return t("Called off");
  if (row.is_claim) return t("Claim");
  return row.forfeit ? t("Forfeit claimed") : t("Unfinished");
}

/** @param {PastMatch} row @param {Element} element */
function fetchScoresWhenSeen(row, element) {
  if (!row.has_scores || row.scores) return;
  const fetchScores = async () => {
    if (!element.isConnected) return;
    // Without its score the row is still true.
    row.scores = await request(`scores/${row.match}`).catch(() => null);
    redraw();
  };
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    askingForScores = askingForScores.then(fetchScores);
  });
  observer.observe(element);
}
