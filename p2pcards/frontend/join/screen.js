// This module draws the app's way to a laptop's table: "Join a table", and then the tables of the
// laptop whose code was scanned. browser/joining.py is behind it.

import { h } from "../core/dom.js";
import { lineIcon } from "../core/icons.js";
import { send } from "../core/link.js";
import { model } from "../core/state.js";
import { t } from "../core/words.js";
import { troubleNotice } from "../lobby/lobby.js";
import { awaitedCard, chosenAmong, notice, sitLabel, tableCards } from "../phone/offers.js";
import { phone } from "../phone/state.js";
import { whyRefused } from "./banner.js";
import { refusals } from "./channel.js";
import { closeScanner, offerLink, openScanner } from "./scanner.js";

const SIGHTS = "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M8 8h3v3H8ZM13 13h3v3h-3ZM15 8h1v1M8 15v1h1";

export function prepareToJoin() {
  addEventListener("hashchange", followJoining);
}

/** Call this after each change of the view model. A link in our own address waits for a name. */
export function followJoining() {
  if (model.scan_taken) {
    delete model.scan_taken;
    refusals.clear();
    closeScanner();
  }
  if (location.hash && phone.isReady && model.name) {
    const link = location.hash;
    history.replaceState(history.state, "", location.pathname + location.search);
    offerLink(link);
  }
}

export function joinButton() {
  return h(
    "button.join-a-table",
    { onclick: openScanner },
    lineIcon(SIGHTS),
    h("span", {}, h("strong", {}, t("Join a table")), h("small", {}, t("Scan the code on a friend's laptop"))),
  );
}

export function joinScreen() {
  const { joining, lobby } = model;
  if (!joining || !lobby) return null;
  const offered = lobby.tables.filter((table) => lobby.tables.length === 1 || canEnter(table) || table.watchable);
  const chosen = chosenAmong(offered);
  const refused = whyRefused(joining.laptop);
  const isAnImpostor = refusals.get(joining.laptop) === "wrong certificate";
  const status = refused ? notice(t("The app can't join this laptop."), refused) : whereabouts(joining, offered);
  return h(
    "main.arrival.joining",
    { key: "joining" },
    lobby.trouble && troubleNotice(lobby.trouble),
    h("div.whereabouts", { role: "status" }, status),
    tableCards(offered),
    joining.state === "calling" && !refused && awaitedCard(),
    chosen && (joining.lacking.includes(chosen.id) ? lackingGame(joining) : waysIn(chosen)),
    !chosen && (refused || joining.state === "no answer") && !isAnImpostor && laptopsPage(joining),
    h(
      "nav.row",
      {},
      h("button.quiet", { onclick: () => send("forgetscan") }, t("Back to the lobby")),
      h("button.quiet", { onclick: openScanner }, t("Scan again")),
    ),
  );
}

/** @param {NearbyTable} table */
function canEnter({ open, evening, resume }) {
  return open || evening || resume;
}

/** @param {Joining} joining @param {NearbyTable[]} others */
function whereabouts({ state, port }, others) {
  if (state === "no answer") {
    const steps = [
      t("Put this phone on the laptop's Wi-Fi, and turn off its VPN."),
      t("If that Wi-Fi has no internet, turn off the phone's mobile data."),
      t("See whether the laptop says anything about the app, beside its code."),
      t("Allow Python, or UDP port {port}, in the laptop's firewall.", { port }),
    ];
    const list = h("ul.to-try", {}, steps.map((step) => h("li", {}, step)));
    return [h("h1", {}, t("The laptop doesn't answer.")), list, h("p.muted", {}, t("Trying again…"))];
  }
  if (state === "table gone") {
    const next = others.length ? t("The same laptop has another:") : t("Ask the host for a new code.");
    return notice(t("That table is gone."), next);
  }
  if (state === "calling" || others.length) return null;
  const next = t("One shows here as soon as the host opens it. For a private table, scan its code.");
  return notice(t("No table is open here."), next);
}

/** @param {NearbyTable} table */
function waysIn(table) {
  const { id, host, resume, started } = table;
  const enter = (/** @type {boolean} */ watch) => () => send("join", { table: id, host, watch });
  const sit = resume
    ? h("button.primary", { onclick: () => send("resume", { id: resume }) }, t("Resume"))
    : h("button.primary", { onclick: enter(false) }, table.turned_away ? t("Try again") : sitLabel(table));
  return h(
    "div.sitting",
    {},
    !canEnter(table) && h("p.notice", {}, started ? t("This match has begun.") : t("That table is full.")),
    table.evening && started && !resume && h("p.muted", {}, t("A match is being played. You join the next.")),
    canEnter(table) && sit,
    table.watchable && h("button", { onclick: enter(true) }, t("Watch")),
    h("small", {}, t("This app runs no code from the laptop. You trust {site}, where it came from, and no laptop.", { site: location.host })),
  );
}

/** @param {Joining} joining */
function lackingGame(joining) {
  const why = t("The app doesn't have this game, or this version of its rules, and it takes none from a laptop.");
  return h("div.sitting", {}, h("p.notice", {}, why), laptopsPage(joining));
}

/** @param {Joining} joining */
function laptopsPage({ page }) {
  return h(
    "div.sitting",
    {},
    h("a.button", { href: page, target: "_blank", rel: "noopener noreferrer" }, t("Open the laptop's page")),
    h("small", {}, t("There you play under another key, and trust that laptop.")),
  );
}
