// This module draws the bar at the top of every screen.

import { h } from "./core/dom.js";
import { configure } from "./core/link.js";
import { openDialog, model } from "./core/state.js";
import { iconButton } from "./core/widgets.js";
import { t } from "./core/words.js";
import { fairnessBadge } from "./dialogs/fairness.js";
import { leaveMatch } from "./dialogs/leaving.js";
import { rulesDialog } from "./dialogs/rules.js";
import { settingsDialog } from "./dialogs/settings.js";
import { tableDialog } from "./lobby/room.js";
import { leavePractice, practiceBadge, takeBackButton } from "./practice/screen.js";
import { drawerButton } from "./table/drawer.js";

export function header() {
  const { match, practice, club } = model;
  const title = match && !practice && club?.table ? club.where : match?.terms.title;
  return h(
    "header.bar",
    { class: { playing: match } },
    practice
      ? iconButton("back", t("Leave the practice"), leavePractice)
      : match && iconButton("back", t("Leave the table"), () => leaveMatch(match)),
    h("span.brand", {}, h("img", { src: "icon.svg", alt: "" }), title ?? "p2pcards"),
    practice ? practiceBadge(practice) : match && fairnessBadge(match),
    h("span.spacer"),
    languageSwitch(),
    match && practice && takeBackButton(match, practice),
    match && !practice && model.evening && iconButton("people", t("Players and score"), () => openDialog(tableDialog)),
    match && drawerButton(),
    match && iconButton("help", t("Rules"), () => openDialog(() => rulesDialog(match.terms.game))),
    // A phone has none until its engine has loaded.
    model.settings.pace && iconButton("settings", t("Settings"), () => openDialog(settingsDialog)),
  );
}

function languageSwitch() {
  /** @type {[Settings["language"], string]} */
  const [language, name] = model.language === "ru" ? ["en", "English"] : ["ru", "Русский"];
  return h(
    "button.quiet.language",
    { lang: language, onclick: () => configure({ language }) },
    name,
  );
}
