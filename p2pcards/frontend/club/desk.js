// This module draws the organiser's screen, for a phone first. Its dialogs are in desk_dialogs.js.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { send } from "../core/link.js";
import { model } from "../core/state.js";
import { toggle } from "../core/widgets.js";
import { t } from "../core/words.js";
import { askToEnd, askToGoOn, chooseBot, openPlayer, showPhoneLink } from "./desk_dialogs.js";
import { playerLine, rankingLines, stateTag, tableTitle } from "./state.js";

/** @param {NightView} night @param {Desk} desk @param {Child} languageSwitch */
export function deskScreen(night, desk, languageSwitch) {
  const champions = night.champions.join(", ");
  return [
    h("header.bar", {}, h("span.brand", {}, night.name), h("span.spacer"), languageSwitch),
    h(
      "main.desk",
      {},
      h("div.summary", {}, h("h1", { role: "status" }, night.heading), h("small", {}, night.rules)),
      h(
        "div.now",
        {},
        champions && h("p.winner", {}, t("{n|Champion|Champions}", { n: Math.min(2, night.champions.length) }), ": ", champions),
        desk.warnings.map((warning) => h("p.notice.bad", {}, warning)),
        desk.runs_itself && !night.is_over && h("p.notice", {}, desk.runs_itself),
        !night.is_over && [desk.returning.map(returner), atTheDoor(desk)],
        !night.is_over && h("ul.desk-tables", {}, night.tables.map((table) => tableCard(night, desk, table))),
        !night.is_over && otherPlayers(night, desk),
        night.ranking.length > 0 && ranking(night, desk),
      ),
      tools(night, desk),
      nextStep(night, desk),
    ),
  ];
}

/** @param {DeskReturner} returner */
function returner({ question, old, new: fresh }) {
  const answer = (/** @type {boolean} */ isThem) => () => send("confirm", { old, new: fresh, is_them: isThem });
  return h(
    "div.notice.asking",
    { key: old + fresh },
    h("p", {}, question),
    h("button.small.primary", { onclick: answer(true) }, t("It is them")),
    h("button.small", { onclick: answer(false) }, t("Somebody else")),
  );
}

/** @param {Desk} desk */
function atTheDoor({ players }) {
  return players
    .filter(({ status }) => status === "at the door")
    .map(({ key, name }) =>
      h(
        "div.notice.asking",
        { key },
        h("p", {}, t("{name} is at the door.", { name })),
        h("button.small.primary", { onclick: () => send("checkin", { key }) }, t("Check in")),
        h("button.small", { onclick: () => send("drop", { key }) }, t("Turn away")),
      ),
    );
}

/** @param {NightView} night @param {Desk} desk @param {NightTable} table */
function tableCard(night, desk, { number, state, players }) {
  const may = desk.tables[number];
  const here = { round: night.round, table: number };
  const isShown = night.featured === number;
  const feature = () => send("feature", { table: isShown ? null : number });
  const buttons = [
    may.may_replay && h("button.small.primary", { onclick: () => send("replay", { ...here, deals: may.deals }) }, t("Deal again")),
    may.is_held && may.can_be_dealt && h("button.small.primary", { onclick: () => send("deal", here) }, t("Deal the cards")),
    may.may_change && may.has_room &&
      h("button.small", { onclick: () => chooseBot({ ...here, players: players.length }) }, icon("bot"), t("Add a bot")),
    desk.may_feature && state === "playing" &&
      h("button.small", { onclick: feature, "aria-pressed": isShown }, isShown ? t("Stop showing") : t("Show to the room")),
  ];
  return h(
    "li.table-card",
    { key: number, "data-state": state, "aria-label": tableTitle(night, number) },
    h("h2", {}, tableTitle(night, number), stateTag(state)),
    h("ul.people", {}, players.map((player) => playerButton(player))),
    state === "seated" && !may.can_be_dealt && h("small", {}, t("It can't play as it is. Move somebody, or add a bot.")),
    buttons.some(Boolean) && h("div.row.even", {}, buttons),
  );
}

/** @param {NightPlayer} player @param {Child} [note] */
function playerButton(player, note) {
  const { key, away } = player;
  const tag = away && !note && h("span.tag.bad", {}, t("disconnected"));
  return h("li", { key }, h("button", { onclick: () => openPlayer(key) }, playerLine(player), tag, note));
}

/** List those who have no table. @param {NightView} night @param {Desk} desk */
function otherPlayers(night, { players }) {
  const others = players.filter(({ status, table }) => status !== "at the door" && !table);
  const notes = { left: t("left"), absent: t("did not come"), dropped: t("dropped") };
  const note = (/** @type {DeskPlayer} */ { status, table, partners }) => {
    if (status !== "in" && status !== "at the door") return h("span.tag", {}, notes[status]);
    if (table === 0) return h("span.tag.score", {}, t("bye"));
    return partners.length > 0 && h("small", {}, t("with {names}", { names: partners.join(", ") }));
  };
  if (night.round && !others.length) return null;
  return h(
    "section",
    {},
    h("h2", {}, night.round ? t("At no table") : t("Checked in: {n}", { n: night.checked_in.length })),
    !others.length && h("p.muted", {}, t("Open the room's screen. Members scan its code, and show up here.")),
    h("ul.people", {}, others.map((player) => playerButton(player, note(player)))),
  );
}

/** @param {NightView} night @param {Desk} desk */
function ranking(night, { scoring }) {
  const lines = h("ol.ranking", {}, rankingLines(night.ranking));
  return h("section", {}, h("h2", {}, t("Ranking")), lines, h("small", {}, scoring));
}

/** @param {NightView} night @param {Desk} desk */
function tools(night, desk) {
  const room = { href: desk.room ?? "/club", target: "_blank", rel: "noopener noreferrer" };
  const openDoor = (/** @type {boolean} */ isOpen) => send("opendoor", { is_open: isOpen });
  const exporting = { disabled: desk.is_exporting, onclick: () => send("export", { language: model.language }) };
  return h(
    "section.tools",
    {},
    h("a.button", room, icon("laptop"), t("The room's screen")),
    desk.phone && h("button", { onclick: showPhoneLink }, icon("phone"), t("Organise from a phone")),
    h("button", exporting, icon("save"), desk.is_exporting ? t("Checking every match…") : t("Export the site")),
    desk.export && h("p.exported", { role: "status" }, desk.export),
    !night.is_over &&
      toggle(t("Open door"), t("Whoever scans the code is checked in without you."), desk.door_is_open, openDoor),
    desk.links.map(({ id, name }) =>
      h(
        "div.row.ends",
        { key: id },
        h("small", {}, t("{name} went on under a new key.", { name })),
        h("button.small", { onclick: () => send("unlink", { id }) }, t("Undo")),
      ),
    ),
    desk.changes.length > 0 &&
      h("details", {}, h("summary", {}, t("Changes on record")), desk.changes.map((line) => h("small", {}, line))),
    night.round > 0 && !night.is_over && h("button.quiet", { onclick: () => askToEnd(night.round) }, t("End the night")),
  );
}

/** Draw the one button that moves the night on. @param {NightView} night @param {Desk} desk */
function nextStep({ round, is_over: isOver, is_final: isFinal }, desk) {
  /** @param {string} label @param {() => void} onclick */
  const step = (label, onclick, isDue = true) =>
    h("div.next-step", {}, h(isDue ? "button.primary" : "button", { key: label, onclick }, label));
  if (isOver) return step(t("Close the club"), () => send("stop"), false);
  if (!desk.is_started) {
    const label = isFinal ? t("Start the final") : t("Start round {round}", { round });
    return step(label, () => send("start", { round }));
  }
  if (!desk.next_round) return null;
  if (desk.unfinished.length) return step(desk.next_round, () => askToGoOn(round), false);
  return step(desk.next_round, () => send("pair", { round }));
}
