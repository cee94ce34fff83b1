// The ways out of a match, each confirmed first.

import { h } from "../core/dom.js";
import { send } from "../core/link.js";
import { openDialog } from "../core/state.js";
import { closeDialog, dialog } from "../core/widgets.js";
import { t } from "../core/words.js";

/** @param {Match} match */
export function leaveMatch(match) {
  if (match.ending || match.seat === null) return send("leave");
  const what = () =>
    match.hints
      ? t("The match is saved, and you can resume it from the lobby.")
      : t(
          "The match is saved, and you can resume it from the lobby. While you are in the game, the others can't go on without you.",
        );
  openDialog(() => confirmation(t("Leave the table?"), what(), t("Leave"), () => send("leave")));
}

export function confirmResigning() {
  openDialog(() =>
    confirmation(
      t("Resign?"),
      t("You lose this match. If it is not your turn, that happens when your turn comes."),
      t("Resign"),
      () => send("resign"),
    ),
  );
}

/** @param {string} id */
export function confirmAbandoning(id) {
  openDialog(() =>
    confirmation(
      t("Give up this match?"),
      t("It stays in your history as unfinished, and can't be resumed here."),
      t("Give it up"),
      () => send("abandon", { id }),
    ),
  );
}

/** @param {string} question @param {string} what @param {string} verb @param {() => void} act */
function confirmation(question, what, verb, act) {
  const agree = () => {
    act();
    closeDialog();
  };
  const buttons = [
    h("button", { autofocus: true, onclick: closeDialog }, t("Cancel")),
    h("button.danger", { onclick: agree }, verb),
  ];
  return dialog("confirm", question, h("p", {}, what), h("div.row.even", {}, buttons));
}
