// The ways out of a match, each confirmed first.

import { h } from "../core/dom.js";
import { send } from "../core/link.js";
import { openDialog, picture, ui } from "../core/state.js";
import { closeDialog, dialog } from "../core/widgets.js";
import { t } from "../core/words.js";

/** @type {{show: () => Child, stillApplies: () => unknown} | null} */
let asking = null;

/** @param {Match} match */
export function leaveMatch({ terms, left_behind: leftBehind, hints: onlyOwnBots }) {
  const leave = (/** @type {boolean} */ forGood) => () =>
    send("leave", { table: terms.id, for_good: forGood });
  if (leftBehind === "nothing" || leftBehind === "seals") return leave(false)();
  const choices = () => [
    leftBehind === "a hand" && choice("button.danger", t("Give it up"), leave(true)),
    choice("button.primary", t("Leave"), leave(false)),
  ];
  ask(
    () => confirmation(t("Leave the table?"), whatLeavingMeans(leftBehind, onlyOwnBots), choices()),
    () => picture.match?.left_behind === leftBehind,
  );
}

/** @param {Match} match */
export function confirmResigning({ id }) {
  ask(
    () =>
      confirmation(
        t("Resign?"),
        t("You lose this match. If it is not your turn, that happens when your turn comes."),
        choice("button.danger", t("Resign"), () => send("resign", { match: id })),
      ),
    () => picture.match?.may_resign,
  );
}

/** @param {string} id */
export function confirmAbandoning(id) {
  ask(
    () =>
      confirmation(
        t("Give up this match?"),
        t("It stays in your history as unfinished, and can't be resumed here."),
        choice("button.danger", t("Give it up"), () => send("abandon", { id })),
      ),
    () => picture.lobby?.interrupted.some((each) => each.id === id),
  );
}

/** A question goes away once what it asked about has changed. */
export function closeStaleConfirmation() {
  if (asking && ui.dialog === asking.show && !asking.stillApplies()) ui.dialog = null;
}

/** @param {Match["left_behind"]} leftBehind @param {boolean} onlyOwnBots */
function whatLeavingMeans(leftBehind, onlyOwnBots) {
  if (leftBehind === "a seat that is out")
    return t("You are out, so you can't lose, and nobody needs you to stay.");
  if (leftBehind === "bots")
    return t("You are out. Your bots play on for as long as p2pcards keeps running here.");
  if (leftBehind === "resignation")
    return t("Your resignation takes effect at your turn, if p2pcards keeps running here.");
  if (onlyOwnBots) return t("The match is saved, and you can resume it from the lobby.");
  return t(
    "The match is saved, and the others wait until you resume it from the lobby. If you give it up instead, they are told, and it stays unfinished.",
  );
}

/** @param {() => Child} show @param {() => unknown} stillApplies */
function ask(show, stillApplies) {
  asking = { show, stillApplies };
  openDialog(show);
}

/** @param {string} kind @param {string} label @param {() => void} act */
function choice(kind, label, act) {
  const onclick = () => {
    act();
    closeDialog();
  };
  return h(kind, { onclick }, label);
}

/** @param {string} question @param {string} what @param {Child} choices */
function confirmation(question, what, choices) {
  const cancel = h("button", { autofocus: true, onclick: closeDialog }, t("Cancel"));
  return dialog("confirm", question, h("p", {}, what), h("div.row.even", {}, cancel, choices));
}
