// A table that is filling.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { send } from "../core/link.js";
import { openDialog, picture, showToast } from "../core/state.js";
import { avatar, botLevels, iconButton, ruleTags } from "../core/widgets.js";
import { t } from "../core/words.js";
import { rulesDialog } from "../dialogs/rules.js";

/** @param {Room} room */
export function roomScreen(room) {
  const { table, hosting } = room;
  const seated = table.players.length;
  const fewest = picture.games.find((game) => game.name === table.game)?.seats[0] ?? 2;
  const free = Math.max(0, table.seats - seated);
  const status = t("The game starts when {n} more {n|player sits|players sit} down.", { n: free });
  return h(
    "main.room",
    {},
    h("div.row.ends", {}, h("h1", {}, table.title), picture.rules && rulesButton(table)),
    ruleTags(table),
    room.lost
      ? h("p.notice.bad", { role: "status" }, t("No link to the host. Trying again…"))
      : h("p.muted", { role: "status" }, free ? status : t("Waiting for the host to start…")),
    room.watching && h("p.notice", {}, t("You are only watching, and will get no cards.")),
    h(
      "ul.chairs",
      {},
      table.players.map((_, seat) => takenChair(room, seat)),
      Array.from({ length: free }, () =>
        h("li.free", {}, h("span.avatar"), h("span.muted", {}, t("Free seat"))),
      ),
    ),
    hosting && botButtons(table),
    hosting && invitation(hosting),
    h(
      "div.row.ends",
      {},
      h(
        "button.quiet",
        { onclick: () => send("leave", { table: table.id }) },
        hosting ? t("Close the table") : t("Leave the table"),
      ),
      hosting &&
        seated >= fewest &&
        !hosting.may_start &&
        h("small", {}, t("These rules don't suit {n} {n|player|players}.", { n: seated })),
      hosting?.may_start &&
        h(
          "button.primary",
          { onclick: () => tellRoom(table, "start") },
          t("Start with {n} {n|player|players}", { n: seated }),
        ),
    ),
  );
}

/** @param {Terms} table */
function rulesButton({ game }) {
  const onclick = () => openDialog(() => rulesDialog(game));
  return h("button.quiet", { onclick }, icon("help"), t("Rules"));
}

/**
 * The order counts only while the same players sit here.
 * @param {Terms} table
 * @param {string} order
 * @param {Record<string, unknown>} [details]
 */
function tellRoom({ players }, order, details) {
  send(order, { ...details, seated: players.map((player) => player.key) });
}

/** @param {Room} room @param {number} seat */
function takenChair({ table, hosting, seat: own }, seat) {
  const player = table.players[seat];
  const role = seat === own ? t("you") : seat === 0 ? t("opened the table") : null;
  const remove = t("Remove {name}", { name: player.name });
  return h(
    "li",
    { key: player.name },
    avatar(table, seat),
    h("span.who", {}, player.name, role && h("small", {}, role)),
    hosting && seat > 0 && iconButton("close", remove, () => tellRoom(table, "turnaway", { seat })),
  );
}

/** @param {Terms} table */
function botButtons(table) {
  const buttons = botLevels().map(([level, name]) =>
    h("button", { onclick: () => tellRoom(table, "addbot", { level }) }, icon("bot"), name),
  );
  return h("section", {}, h("h2", {}, t("Seat a bot")), h("div.row.even", {}, buttons));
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
    h("h2", {}, t("Invite friends")),
    h("p.muted", {}, how),
    h(
      "div.row",
      {},
      h("input.invite", { readonly: true, value: invite, "aria-label": t("Invite") }),
      h("button", { onclick: copy }, t("Copy")),
    ),
  );
}
