// This module draws a phone's first screen: the laptop's tables, a name, and "Sit down".

import { h } from "../core/dom.js";
import { isLinked, send } from "../core/link.js";
import { model, redraw } from "../core/state.js";
import { submitting } from "../core/widgets.js";
import { t } from "../core/words.js";
import { interruptedMatch, pastMatches, troubleNotice } from "../lobby/lobby.js";
import { learnButton, lessonOffer } from "../practice/learn.js";
import { browserWarning, storageWarning } from "./browsers.js";
import { newAddressButton } from "./cut_off.js";
import { memory, remember, seatToReturnTo } from "./memory.js";
import { backToLentSeat, holdsAHand, lentOffer, lentReminder, mishapNotice } from "./mishaps.js";
import { awaitedCard, chosenAmong, notice, sitLabel, tableCards } from "./offers.js";
import { code, phone } from "./state.js";

export function arrivalScreen() {
  const { lobby } = model;
  // A peer that shows no lobby, and no table either, is reading its match back.
  const isReturning = !lobby && !phone.mishap && !phone.isSitting && (phone.isReady || seatToReturnTo());
  return h(
    "main.arrival",
    {},
    mishapNotice(),
    lobby?.trouble && troubleNotice(lobby.trouble),
    lobby?.interrupted.map(interruptedMatch),
    isReturning ? h("h1", {}, t("Taking you back to your seat…")) : tables(),
    phone.vault && !phone.isReady && !phone.mishap && !phone.isLent && progress(),
    lentOffer(),
    backToLentSeat(),
    lentReminder(),
    lobby && learnButton(phone.tables?.[0]?.game),
    lobby && pastMatches(),
    lobby && memory.wasToldOfTrust && !phone.isLent && storageWarning(),
  );
}

function tables() {
  const listed = phone.tables ?? [];
  const scanned = listed.find(({ id }) => id === code.table);
  const offered = scanned ? [scanned] : listed.filter((table) => table.open || table.evening || table.watchable);
  const chosen = chosenAmong(offered);
  const isAwaited = !phone.tables && !phone.previewLost && !code.isDamaged;
  const mayEnter = chosen ? hasASeat(chosen) || chosen.watchable : isAwaited;
  const hasAPeer = phone.isLent ? phone.hasAgreed : phone.vault && !phone.mishap;
  return [
    h("div.whereabouts", { role: "status" }, !scanned && !isAwaited && whyNoTable(offered)),
    tableCards(offered),
    isAwaited && awaitedCard(),
    chosen && aboutOurSeat(chosen),
    mayEnter && hasAPeer && [browserWarning(), seatForm(chosen)],
    mayEnter && !holdsAHand() && !phone.isLent && offerOfTheApp(),
    chosen && model.lobby && lessonOffer(chosen),
  ];
}

/** @param {Offer} table */
function aboutOurSeat(table) {
  if (phone.mishap && holdsAHand()) return h("p.notice", {}, t("Your cards in this match are safe on this phone."));
  return [
    !hasASeat(table) && !model.lobby?.interrupted.length && h("p.notice", {}, whyNoSeat(table)),
    table.evening && table.started && [
      hasLostItsKeys(table) && h("p.notice", {}, whyNoSeat(table)),
      h("p.muted", {}, t("A match is being played. You join the next.")),
    ],
  ];
}

/** A match may begin just as we leave its waiting room, and then it waits for us. @param {Offer} table */
function hasASeat({ id, open, evening, players }) {
  const { lobby } = model;
  return open || evening || (lobby?.rooms_left.includes(id) && players.some(({ key }) => key === lobby.key));
}

/** @param {Offer[]} others */
function whyNoTable(others) {
  if (code.isDamaged) return notice(t("This link is cut short."), t("Scan the code again."));
  if (phone.previewLost === "broken") {
    return [
      notice(
        t("The laptop doesn't answer."),
        t("Check that this phone is on its Wi-Fi, and that p2pcards is running there. Trying again…"),
      ),
      // The page has loaded, but no socket has ever got through.
      phone.vault ? newAddressButton() : h("p.muted", {}, t("A VPN or iCloud Private Relay can block the link. Turn it off.")),
    ];
  }
  if (phone.previewLost || code.table) {
    const next = others.length ? t("The same laptop has another:") : t("Ask the host for a new code.");
    return notice(t("That table is gone."), next);
  }
  if (others.length) return null;
  return notice(
    t("No table is open here."),
    t("One shows here as soon as the host opens it. For a private table, scan its code."),
  );
}

/** @param {Offer} table */
function hasLostItsKeys({ id }) {
  const satHere = memory.seat?.table === id && !memory.seat.isLent && !phone.isLent;
  return satHere && model.lobby && !model.lobby.rooms_left.includes(id);
}

/** @param {Offer} table */
function whyNoSeat(table) {
  if (!table.started) return t("That table is full.");
  if (hasLostItsKeys(table)) {
    return t(
      "This browser has lost the keys of your seat, so you can't go on with this match. Tell the others.",
    );
  }
  return t(
    "This match has begun. If you have a seat in it, open this link in the browser where you sat down.",
  );
}

/** @param {Offer | undefined} table None while the laptop has not yet answered. */
function seatForm(table) {
  const onsubmit = submitting((name, _, button) => {
    const watch = button?.getAttribute("name") === "watch";
    if (!table || phone.isSitting || !isLinked()) return;
    if (name) remember({ name });
    phone.isSitting = true;
    send("seek", { wanted: table.offer, watch, name: watch ? null : name });
    redraw();
  });
  const field = {
    maxlength: 32,
    required: true,
    autocomplete: "nickname",
    enterkeyhint: "go",
    mount: (/** @type {HTMLInputElement} */ input) => (input.value = memory.name ?? ""),
  };
  const disabled = phone.isSitting || !table;
  // The host may have let us back in, and nothing tells us of that.
  const isTurnedAway = model.lobby?.tables.some((each) => each.id === table?.id && each.turned_away);
  const label = phone.isSitting ? t("Sitting down…") : isTurnedAway ? t("Try again") : sitLabel(table);
  return h(
    "form.sitting",
    { key: "form", onsubmit },
    isTurnedAway && !model.lobby?.trouble && h("p.muted", {}, t("The host turned you away")),
    (!table || hasASeat(table)) && [
      h("label", {}, t("Your name"), h("input", field)),
      h(isTurnedAway ? "button" : "button.primary", { disabled }, label),
    ],
    table?.watchable && h("button", { disabled, name: "watch", formnovalidate: true }, t("Watch")),
    !memory.wasToldOfTrust && !phone.isLent && trust(),
  );
}

function trust() {
  return h(
    "small",
    {},
    t(
      "Your cards stay on this phone. But this page came from the host's laptop, so an altered laptop, or someone tampering with the Wi-Fi, could have sent one that gives them away.",
    ),
  );
}

/** A typed address has no code to hand on, so the app must then scan one. */
function offerOfTheApp() {
  const { appAddress } = document.documentElement.dataset;
  if (!appAddress) return null;
  const href = code.fingerprint ? `${appAddress}#${encodeURIComponent(location.href)}` : appAddress;
  return h(
    "div.sitting.in-the-app",
    { key: "app" },
    h("a.button", { href, rel: "noreferrer" }, t("Open in the app")),
    h(
      "small",
      {},
      t("There you trust {site}, and not this laptop. The first visit needs the internet. If the app is on your home screen, open it there and scan the code.", { site: new URL(appAddress).host }),
    ),
  );
}

function progress() {
  const label = t("Getting this phone ready to deal…");
  const bar = h("span", { style: { "--done": phone.progress } });
  const value = { "aria-valuenow": Math.round(100 * phone.progress), "aria-label": label };
  return h("div.loading", {}, h("div.track", { role: "progressbar", ...value }, bar), h("small", {}, label));
}
