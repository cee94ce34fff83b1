// This dialog is the review of a finished match. The peer works only while it is asked, so the
// dialog keeps asking until it has every move, or is closed.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { isLinked, request, send } from "../core/link.js";
import { model, openDialog, redraw, ui } from "../core/state.js";
import { dialog, iconButton } from "../core/widgets.js";
import { t, withCards } from "../core/words.js";
import { graph } from "./graph.js";
import { position } from "./position.js";

/** Between two requests, a phone's table has the engine to itself. */
const PAUSE_MS = 15;

/**
 * @typedef {object} Opened
 * @property {string} match
 * @property {() => Child} show
 * @property {string} language The review's words are in this one.
 * @property {Review} [review] It has all the moves so far.
 * @property {number | null} chosen This move's place was picked on the graph.
 * @property {boolean} isAsking
 * @property {string} [trouble]
 */

/** @param {Match} match */
export function reviewButton({ id, seat, counts }) {
  const onclick = () => openReview(id);
  const isReviewable = seat !== null && counts && !model.practice;
  return isReviewable && h("button", { onclick }, icon("review"), t("Review"));
}

/** @param {string} match @param {() => void} [back] Opens the dialog that this one came from. */
export function openReview(match, back) {
  if (!isLinked()) return;
  const show = () => {
    const shown = dialog("review", t("Review"), content(opened));
    if (back) shown.props.onclose = () => ui.dialog === show && back();
    return shown;
  };
  /** @type {Opened} */
  const opened = { match, show, language: model.language, chosen: null, isAsking: false };
  openDialog(show);
  keepAsking(opened);
}

/** @param {Opened} opened */
async function keepAsking(opened) {
  if (opened.isAsking) return;
  Object.assign(opened, { isAsking: true, trouble: undefined });
  const isWhole = () => opened.review?.summary && opened.language === model.language;
  try {
    while (ui.dialog === opened.show && !isWhole()) {
      const { language } = model;
      const known = (language === opened.language && opened.review?.moves) || [];
      /** @type {Review} */
      const more = await request(`review/${opened.match}`, { known: String(known.length) });
      Object.assign(opened, { language, review: { ...more, moves: [...known, ...more.moves] } });
      redraw();
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  } catch (error) {
    opened.trouble = /** @type {Error} */ (error).message;
  }
  opened.isAsking = false;
  redraw();
}

/** @param {Opened} opened */
function content(opened) {
  const { review, trouble, chosen } = opened;
  if (trouble) {
    return [
      h("p.notice.bad", { role: "alert" }, trouble),
      h("button", { onclick: () => keepAsking(opened) }, t("Try again")),
    ];
  }
  if (!review) return progress(review);
  const { summary, moves, costliest } = review;
  const choose = (/** @type {number} */ place) => {
    opened.chosen = Math.max(0, Math.min(moves.length - 1, place));
    redraw();
  };
  // Another tab can change the language.
  const followLanguage = { key: model.language, mount: () => keepAsking(opened) };
  return [
    h(
      "div.lead",
      {},
      summary ? h("p.headline", { role: "status" }, summary.headline) : progress(review),
      h("small", followLanguage, review.about),
    ),
    review.choices !== 0 &&
      h(
        "div.overview",
        {},
        h("section", {}, graphHeading(opened, review, choose), graph(review, chosen, choose)),
        chosen !== null && moves[chosen] && h("div.chosen", {}, judgedMove(opened, review, chosen)),
        shares(summary),
      ),
    costliest.length > 0 &&
      h(
        "section",
        {},
        h("h3", {}, summary ? t("Your costliest moves") : t("Your costliest moves so far")),
        h(
          "div.costliest",
          {},
          costliest.map((place) => judgedMove(opened, review, place)),
        ),
      ),
    summary && h("small", {}, summary.notes.join(" ")),
  ];
}

/** @param {Review | undefined} review */
function progress(review) {
  const done = review?.progress ?? 0;
  const label = review?.choices
    ? t("Judging your moves: {n} of {all}", { n: review.moves.length, all: review.choices })
    : t("Checking every proof…");
  const value = { "aria-valuenow": Math.round(100 * done), "aria-label": label };
  const bar = h("span", { style: { "--done": done } });
  return h("div.working", {}, h("small", {}, label), h("div", { role: "progressbar", ...value }, bar));
}

/** @param {Opened} opened @param {Review} review @param {(place: number) => void} choose */
function graphHeading({ chosen }, { moves }, choose) {
  const disabled = !moves.length;
  return h(
    "div.row",
    {},
    h("h3", {}, t("Your chance of not losing")),
    h("span.spacer"),
    iconButton("back", t("Earlier move"), () => choose((chosen ?? moves.length) - 1), { disabled }),
    iconButton("send", t("Later move"), () => choose((chosen ?? -1) + 1), { disabled }),
  );
}

/** @param {ReviewSummary | null} summary */
function shares(summary) {
  if (!summary) return null;
  const most = Math.max(50, ...summary.shares.map(({ points }) => Math.abs(points)));
  const rows = summary.shares.map(({ label, points }) =>
    h(
      "li",
      { class: { gain: points > 0, loss: points < 0 } },
      h("span", {}, label),
      h("strong", {}, `${points > 0 ? "+" : points < 0 ? "−" : ""}${Math.abs(points)}`),
      h("span.bar", { style: { "--size": Math.abs(points) / most } }),
    ),
  );
  return h(
    "section.shares",
    {},
    h("h3", {}, t("What made the result, in points")),
    h("ul", {}, rows),
    h("small", {}, summary.deal),
    h(
      "small",
      {},
      t("A point is 1% of your chance. Your moves can cost over 100 in all, if your chance kept coming back."),
    ),
  );
}

/** @param {Opened} opened @param {Review} review @param {number} place */
function judgedMove({ match }, { moves, choices, costliest, ranks }, place) {
  const move = moves[place];
  const { number, played, better, reason } = move;
  const rank = costliest.indexOf(place) + 1;
  const tryAgain = () => {
    openDialog(null);
    send("tryagain", { match, move: number - 1 });
  };
  return h(
    `article.judged.grade-${move.grade}`,
    { key: place },
    h(
      "h4",
      {},
      rank > 0 && h("span.rank", {}, rank),
      t("Choice {n} of {all}", { n: place + 1, all: choices ?? moves.length }),
      h("span.grade", {}, move.label),
    ),
    position(move, ranks),
    h(
      "div.advice",
      {},
      h("p.made", {}, h("small", {}, t("Your move")), h("span", {}, withCards(played.words))),
      better && h("p.better", {}, h("small", {}, t("Better move")), h("span", {}, withCards(better.words))),
      reason && h("p.reason", {}, withCards(reason)),
      h("small", {}, move.figures),
      h("button", { onclick: tryAgain }, icon("play"), t("Try again from here")),
    ),
  );
}
