// This module makes the browser's Back close what is open, or ask before it leaves a table.
//
// The page has two entries in the history, and stays on the upper. Back moves it to the lower,
// where it does its own step back and then adds the upper again.

import { h } from "../core/dom.js";
import { send } from "../core/link.js";
import { model, openDialog, ui } from "../core/state.js";
import { closeDialog, dialog } from "../core/widgets.js";
import { t } from "../core/words.js";
import { leaveMatch, leaveTable } from "../dialogs/leaving.js";
import { leavePractice } from "../practice/screen.js";
import { drawerIsOpen, setDrawer } from "../table/drawer.js";
import { pageAddress } from "./state.js";

const [LOWER, UPPER] = ["lower", "upper"];

export function catchBack() {
  // A browser skips entries that were added before any tap.
  addEventListener("click", addUpperEntry, true);
  addEventListener("popstate", ({ state }) => {
    if (state !== LOWER) return;
    history.replaceState(LOWER, "", pageAddress()); // It may still name an earlier table.
    if (stepBack()) addUpperEntry();
    else history.back();
  });
}

export function addUpperEntry() {
  if (history.state === UPPER) return;
  history.replaceState(LOWER, "");
  history.pushState(UPPER, "");
}

/** Return false if nothing is left to go back from but the page itself. */
function stepBack() {
  const { match, room } = model;
  const terms = match?.terms ?? room?.table;
  if (ui.dialog) closeDialog();
  else if (drawerIsOpen()) setDrawer(false);
  else if (model.practice) leavePractice();
  else if (match && !["nothing", "seals"].includes(match.left_behind)) leaveMatch(match);
  else if (terms) openDialog(() => askToLeave(terms));
  else if (model.joining) send("forgetscan");
  else return false;
  return true;
}

/**
 * The page's own button doesn't ask when no hand is left, but Back is easily pressed by mistake.
 * @param {Terms} terms
 */
function askToLeave(terms) {
  const leave = () => {
    closeDialog();
    leaveTable(terms);
  };
  return dialog(
    "confirm",
    t("Leave the table?"),
    h(
      "div.row.even",
      {},
      h("button", { autofocus: true, onclick: closeDialog }, t("Cancel")),
      h("button.primary", { onclick: leave }, t("Leave")),
    ),
  );
}
