// This module draws the waiting room: a table that is filling, or an evening between matches.

import { memberPanel } from "../club/member.js";
import { appLabel } from "../core/app_seats.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { send } from "../core/link.js";
import { model, openDialog, showToast } from "../core/state.js";
import { avatar, dialog, iconButton, listedTitle, ruleTags } from "../core/widgets.js";
import { t } from "../core/words.js";
import { confirmTurningAway, leaveTable } from "../dialogs/leaving.js";
import { rulesDialog } from "../dialogs/rules.js";
import { openRuleChange } from "../dialogs/setup.js";
import { learnButton, lessonOffer } from "../practice/learn.js";
import { chat } from "../table/sidebar.js";
import { readyButton, ruleChange, tonight } from "./evening.js";
import { levelButtons, levelInWords } from "./ladder.js";
import { standingsLink } from "./lobby.js";
import { newKeys } from "./members.js";
import { phonesSection } from "./phones.js";
import { seatingPlan } from "./seating.js";

/** @param {Room} room */
export function roomScreen(room) {
  const { table, hosting } = room;
  const { evening } = model;
  const leave = hosting && !evening?.deals ? t("Close the table") : t("Leave the table");
  return h(
    "main.room",
    {},
    h("div.row.ends", {}, h("h1", {}, table.club ? table.title : listedTitle(table)), model.rules && rulesButton(table)),
    !room.watching && lessonOffer(table),
    whoIsHere(room),
    evening && chat(!room.watching),
    h("div.row.ends", {}, h("button.quiet", { onclick: () => leaveTable(table) }, leave), ways(room)),
  );
}

/** Show the waiting room over a match, so that a latecomer can scan the code. */
export function tableDialog() {
  const { room } = model;
  if (!room) return null;
  const onward = !model.evening?.in_play && h("div.row.ends", {}, h("span"), ways(room));
  return dialog("the-table", room.table.title, h("div.room", {}, whoIsHere(room), onward));
}

/** @param {Room} room */
function whoIsHere(room) {
  const { table, hosting, plan } = room;
  const { evening } = model;
  if (model.club && evening) return [memberPanel(model.club, evening, room), newKeys(room), ruleTags(table)];
  const seated = table.players.length;
  const free = Math.max(0, table.seats - seated);
  const isInviting = hosting && (evening ? !evening.closed : free > 0);
  return [
    h("div.row.ends", {}, ruleTags(table), evening && mayChange(room) && changeButton(evening)),
    evening && ruleChange(evening),
    status(room, free),
    evening?.hurry && h("p.notice", {}, evening.hurry),
    room.watching && h("p.notice", {}, t("You are only watching, and will get no cards.")),
    evening?.seatless && h("small", {}, evening.seatless),
    plan
      ? seatingPlan(room, plan, (player, seat, extra) => chair(room, player, seat, extra))
      : h(
          "ul.chairs",
          {},
          Array.from({ length: seated + free }, (_, seat) =>
            chair(room, seat < seated ? seat : null, seat, null),
          ),
        ),
    evening && bench(room, evening),
    hosting && turnedAway(hosting),
    evening?.last_outcome && !model.match && h("p", {}, evening.last_outcome),
    evening && tonight(evening),
    newKeys(room),
    standingsLink(),
    (!model.match || model.match.ending || model.match.seat === null) && learnButton(table.game),
    isInviting && phonesSection(hosting.private),
    evening && !hosting && !evening.closed && h("small", {}, whoInvites(table)),
    hosting?.may_add_bot && botButtons(table),
    isInviting && invitation(hosting),
  ];
}

/** @param {Room["table"]} table */
function whoInvites({ host_name: name }) {
  return t("{name} is the host, and has the code for newcomers.", { name });
}

/** @param {Room} room @param {number} free */
function status(room, free) {
  const { evening, match } = model;
  const isOurs = evening?.in_play && match && !match.ending && match.seat !== null;
  if (isOurs && !room.lost) return null;
  const isPlain = !evening || (!evening.deals && evening.ready && (room.plan || free > 0));
  if (room.lost)
    return h("p.notice.bad", { role: "status" }, evening?.status ?? t("No link to the host. Trying again…"));
  return h("p.muted", { role: "status" }, isPlain ? awaiting(room, free) : evening.status);
}

/** Draw the ways on to a match. @param {Room} room */
function ways(room) {
  const { table, hosting } = room;
  const { evening } = model;
  const fewest = model.games.find((game) => game.name === table.game)?.seats[0] ?? 2;
  const willing = evening?.people.filter((each) => each.you || each.status === "ready");
  const players = Math.min(table.seats, (willing ?? table.players).length);
  const ready = evening && readyButton(evening, room);
  if (ready) return ready;
  if (!hosting || evening?.in_play || evening?.closed) return null;
  if (!hosting.may_start) return players >= fewest && h("small", {}, whyNotYet(room));
  const label = t("Start with {n} {n|player|players}", { n: players });
  return h("button.primary", { onclick: () => tellRoom(table, "start") }, label);
}

/** @param {Room} room */
function mayChange({ hosting, table }) {
  return hosting && !table.started && !model.evening?.closed;
}

/** @param {Evening} evening */
function changeButton({ offer }) {
  return h("button.small", { onclick: () => openRuleChange(offer) }, t("Change the rules"));
}

/** @param {Room} room @param {Evening} evening */
function bench(room, { people }) {
  const waiting = people.filter((each) => each.waits && each.status !== "away");
  const places = waiting.map((person) =>
    h(
      "li",
      { key: person.key },
      avatar({ players: people }, people.indexOf(person)),
      h("span.who", {}, person.name, person.you && h("small", {}, t("you")), heldBy(person, person.you)),
      mayChange(room) && !person.you && removeButton(room, person),
    ),
  );
  const heading = h("h2", {}, t("Waiting for a seat"));
  return waiting.length > 0 && h("section", {}, heading, h("ul.chairs", {}, places));
}

/** Say on what a player's cards depend. @param {{key: string, held_by: string | null}} player @param {boolean} isOwn */
function heldBy(player, isOwn) {
  const name = player.held_by;
  const label = name ? t("Cards held by {name}'s laptop", { name }) : appLabel(player, isOwn);
  return label && h("small", {}, label);
}

/** @param {Room} room @param {{name: string, key: string, bot: boolean}} player */
function removeButton({ table }, { name, key, bot }) {
  const remove = () => tellRoom(table, "turnaway", { key });
  const onclick = bot ? remove : () => confirmTurningAway(name, remove);
  return iconButton("close", t("Remove {name}", { name }), onclick);
}

/** @param {NonNullable<Room["hosting"]>} hosting */
function turnedAway({ turned_away: unwelcome }) {
  return unwelcome.map(({ name, key }) =>
    h(
      "p.notice.with-button",
      { key },
      h("span", {}, t("You turned {name} away.", { name })),
      h("button.small", { onclick: () => send("letbackin", { key }) }, t("Let back in")),
    ),
  );
}

/** @param {Room} room @param {number} free */
function awaiting({ plan, hosting }, free) {
  if (!free && plan && hosting) return t("Start once the teams are right.");
  if (!free) return t("Waiting for the host to start…");
  if (plan) return t("There is room for {n} more {n|player|players}.", { n: free });
  return t("The game starts when {n} more {n|player sits|players sit} down.", { n: free });
}

/** @param {Room} room */
function whyNotYet({ table, plan }) {
  if (plan) return t("The teams are not ready.");
  return t("These rules don't suit {n} {n|player|players}.", { n: table.players.length });
}

/** @param {Terms} table */
function rulesButton({ game }) {
  const onclick = () => openDialog(() => rulesDialog(game));
  return h("button.quiet", { onclick }, icon("help"), t("Rules"));
}

/**
 * The command counts only while the same players sit here.
 * @param {Terms} table
 * @param {string} command
 * @param {Record<string, unknown>} [details]
 */
function tellRoom({ players }, command, details) {
  send(command, { ...details, seated: players.map((player) => player.key) });
}

/**
 * @param {Room} room
 * @param {number | null} place Its player's, in the table's list. Free seats aren't in that list.
 * @param {number} seat
 * @param {Child} extra
 */
function chair(room, place, seat, extra) {
  const { table, seat: own, plan } = room;
  if (place === null)
    return h("li.free", {}, h("span.avatar"), h("span.who.muted", {}, t("Free seat")), extra);
  const player = table.players[place];
  const role = place === own ? t("you") : place === table.host_seat ? t("host") : null;
  const { evening } = model;
  const { status } = evening?.people.find(({ key }) => key === player.key) ?? {};
  const isReady = status === "ready" && !player.bot && Boolean(evening?.deals);
  const moveUp = () => tellRoom(table, "swap", { seats: [seat - 1, seat] });
  const mayMove = evening && mayChange(room) && !plan && seat > 1;
  const notes = [
    isReady && h("span.tag.good", {}, t("ready")),
    status === "away" && h("span.tag.bad", {}, t("disconnected")),
    role && h("small", {}, role),
    player.level && h("small", {}, levelInWords(player.level)),
    heldBy(player, place === own),
  ];
  return h(
    "li",
    { key: player.name, class: { absent: status === "away" } },
    avatar(table, place),
    h("span.who", {}, player.name, notes),
    extra,
    mayMove && iconButton("up", t("Seat {name} earlier", { name: player.name }), moveUp),
    mayChange(room) && place !== own && removeButton(room, player),
  );
}

/** @param {Terms} table */
function botButtons(table) {
  const buttons = levelButtons((level) => tellRoom(table, "addbot", { level }));
  return h("section", {}, h("h2", {}, t("Seat a bot")), buttons);
}

/** @param {NonNullable<Room["hosting"]>} hosting */
function invitation({ invite, address, private: hidden }) {
  if (!invite) return h("p.notice", {}, t("This computer is on no network"));
  const copy = () =>
    navigator.clipboard.writeText(invite).then(
      () => showToast(t("The invite is copied.")),
      () => document.querySelector("input")?.select(),
    );
  const how = hidden
    ? t("This table is private. Only those with the invite can find it.")
    : t(
        "Friends on your network see this table in their lobby. If not, send them the invite, or the address {address}.",
        { address: address ?? "" },
      );
  return h(
    "section",
    {},
    h("h2", {}, t("Friends with laptops")),
    h("p.muted", {}, how),
    h(
      "div.row",
      {},
      h("input.invite", { readonly: true, value: invite, "aria-label": t("Invite") }),
      h("button", { onclick: copy }, t("Copy")),
    ),
  );
}
