// This module has the organiser's dialogs. Each is drawn from the latest view model, and its
// commands name the round in which it was opened.

import { h } from "../core/dom.js";
import { send } from "../core/link.js";
import { openDialog, redraw } from "../core/state.js";
import { closeDialog, dialog } from "../core/widgets.js";
import { t } from "../core/words.js";
import { choice, confirmation } from "../dialogs/leaving.js";
import { qrCode } from "../lobby/phones.js";
import { club, tableTitle } from "./state.js";

/** @param {string} key */
export function openPlayer(key) {
  const round = club.night?.round;
  /** @type {Set<string>} */
  const partners = new Set();
  openDialog(() => {
    const { night, desk } = club;
    const player = desk?.players.find((each) => each.key === key);
    if (!night || !desk || !player || night.round !== round) return null;
    const isIn = player.status === "in";
    return dialog(
      "player-card",
      player.name,
      player.partners.length > 0 && h("p.muted", {}, t("with {names}", { names: player.partners.join(", ") })),
      player.may_move && moves(night, desk, player),
      isIn && !player.bot && desk.team_size > 1 && partnerChoice(night, desk, player, partners),
      !isIn && choice("button.primary", t("Check in"), () => send("checkin", { key })),
      player.status !== "dropped" && [
        choice("button.danger", t("Drop from the night"), () => send("drop", { key })),
        !player.bot && h("small", {}, t("They keep their points, and finish any match that they are playing.")),
      ],
    );
  });
}

/** @param {NightView} night @param {Desk} desk @param {DeskPlayer} player */
function moves(night, desk, { key, table: own, bot }) {
  /** @param {string} label @param {number} table */
  const moveTo = (label, table) => choice("button", label, () => send("move", { round: night.round, key, table }));
  const numbers = night.tables.map(({ number }) => number);
  const open = numbers.filter((n) => n !== own && desk.tables[n].may_change && desk.tables[n].has_room);
  const targets = [
    ...open.map((number) => moveTo(tableTitle(night, number), number)),
    !night.is_final && !bot && moveTo(t("A new table"), desk.new_table),
    !night.is_final && !bot && own !== 0 && moveTo(t("A bye"), 0),
  ];
  return targets.some(Boolean) && [h("h3", {}, t("Move to")), h("div.targets", {}, targets)];
}

/** @param {NightView} night @param {Desk} desk @param {DeskPlayer} player @param {Set<string>} chosen */
function partnerChoice({ round }, { players, team_size: size }, player, chosen) {
  const isFree = (/** @type {DeskPlayer} */ each) => each.status === "in" && !each.bot && !(round && each.partners.length);
  const choose = (/** @type {string} */ key) => {
    if (!chosen.delete(key)) chosen.add(key);
    if (chosen.size < size - 1) return redraw();
    send("teamup", { keys: [player.key, ...chosen] });
    closeDialog();
  };
  const buttons = players
    .filter((each) => each !== player && isFree(each))
    .map(({ key, name }) => h("button", { key, "aria-pressed": chosen.has(key), onclick: () => choose(key) }, name));
  return isFree(player) && buttons.length > 0 && [h("h3", {}, t("Team up with")), h("div.targets", {}, buttons)];
}

/** @param {{round: number, table: number, players: number}} where */
export function chooseBot(where) {
  const buttons = (club.desk?.levels ?? []).map(([level, title]) =>
    choice("button", title, () => send("addbot", { ...where, level })),
  );
  const about = h("small", {}, t("They are listed from the weakest. A bot is not ranked."));
  openDialog(() => dialog("player-card", t("Add a bot"), h("div.targets", {}, buttons), about));
}

/** @param {number} round */
export function askToGoOn(round) {
  openDialog(() => {
    const { night, desk } = club;
    if (!desk?.next_round || night?.round !== round) return null;
    const what = t("These tables have no result yet: {tables}. One that comes later still counts.", {
      tables: desk.unfinished.join(", ") || "–",
    });
    return confirmation(desk.next_round, what, choice("button.primary", t("Go on"), () => send("pair", { round })));
  });
}

/** @param {number} round */
export function askToEnd(round) {
  const what = () => t("No more rounds are played, and the leader is the champion. That can't be undone.");
  const end = () => choice("button.danger", t("End the night"), () => send("end", { round }));
  openDialog(() => confirmation(t("End the night"), what(), end()));
}

export function showPhoneLink() {
  openDialog(() => {
    const way = club.desk?.phone;
    const warning = h("p.notice", {}, t("Whoever scans this runs the night. Keep it off the room's screen."));
    return way && dialog("secret-link", t("Organise from a phone"), warning, qrCode(way));
  });
}
