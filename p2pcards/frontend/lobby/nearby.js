// This module lists the tables on the network, and offers a way to one that can't be seen.

import { h } from "../core/dom.js";
import { send } from "../core/link.js";
import { model } from "../core/state.js";
import { hostAvatar, howFull, listedTitle, ruleTags, submitting } from "../core/widgets.js";
import { t } from "../core/words.js";
import { afterOfferingALesson } from "../practice/learn.js";

/** @param {Lobby} lobby */
export function nearby(lobby) {
  const firewalled = t(
    "{n} {n|computer is|computers are} in sight but not answering. A firewall there is the likely cause.",
    { n: lobby.unreachable },
  );
  return h(
    "section.nearby",
    {},
    h("h2", {}, t("Tables nearby")),
    h("ul.tables", { "aria-live": "polite" }, lobby.tables.map(tableRow)),
    !lobby.tables.length && emptiness(lobby),
    lobby.unreachable > 0 && h("p.notice", {}, firewalled, " ", doctor()),
    lobby.outdated && h("p.notice", {}, lobby.outdated),
    seekForm(lobby.seeking),
  );
}

/** @param {NearbyTable} terms */
function tableRow(terms) {
  const { id, host, players } = terms;
  return h(
    "li",
    { key: host + id },
    hostAvatar(terms),
    h(
      "div.about",
      {},
      h("h3", {}, listedTitle(terms), h("small", {}, howFull(terms))),
      h("p", {}, players.map((player) => player.name).join(", ") || terms.host_name),
      ruleTags(terms),
      terms.turned_away && h("small", {}, t("The host turned you away")),
    ),
    h("div.ways-in", {}, waysIn(terms)),
  );
}

/** @param {NearbyTable} table */
function waysIn(table) {
  const { id, host, open, evening, watchable, resume, turned_away: turnedAway } = table;
  const enter = (/** @type {boolean} */ watch) => () => send("join", { table: id, host, watch });
  // The last seat starts the match, and leaves no waiting room in which to learn.
  const isLast = open && table.players.length === table.seats - 1;
  const sit = isLast ? () => afterOfferingALesson(table.game, enter(false)) : enter(false);
  if (resume)
    return h("button.primary", { onclick: () => send("resume", { id: resume }) }, t("Resume"));
  // The host may have let us back in, and nothing tells us of that.
  const label = turnedAway ? t("Try again") : open ? t("Join") : t("Join the next match");
  return [
    (open || evening) && h(turnedAway ? "button" : "button.primary", { onclick: sit }, label),
    watchable && h("button", { onclick: enter(true) }, t("Watch")),
  ];
}

/** @param {Lobby} lobby */
function emptiness({ offline }) {
  const [headline, why] = offline
    ? [
        t("This computer is on no network"),
        t("Connect to the same Wi-Fi as your friends. Bots need no network."),
      ]
    : [
        t("Looking for tables…"),
        t(
          "A table shows here as soon as a friend on the same network opens one. Guest Wi-Fi and VPNs can hide it: then ask for its invite.",
        ),
      ];
  return h(
    "div.empty",
    {},
    h("div.radar", { class: { still: offline } }, h("span"), h("span"), h("span")),
    h("h3", {}, headline),
    h("p.muted", {}, why),
    h("small", {}, doctor()),
  );
}

function doctor() {
  const command = h("code", {}, `${model.command} doctor`);
  return [t("To find the cause, run in a terminal:"), " ", command];
}

/** @param {boolean} seeking */
function seekForm(seeking) {
  const label = t("Invite or address");
  const onsubmit = submitting((wanted, _, button) => {
    if (wanted) send("seek", { wanted, watch: button?.getAttribute("name") === "watch" });
  });
  return h(
    "form.row.seek",
    { onsubmit },
    h("input", {
      "aria-label": label,
      placeholder: label,
      required: true,
      maxlength: 2000,
      spellcheck: "false",
    }),
    h("button", { disabled: seeking }, seeking ? t("Looking…") : t("Join")),
    h("button.quiet", { disabled: seeking, name: "watch" }, t("Watch")),
  );
}
