// This module says why a phone can't be a peer just now, and offers the way out: a lent seat.

import { h } from "../core/dom.js";
import { model, redraw } from "../core/state.js";
import { t } from "../core/words.js";
import { borrowSeat, leaveLentSeat, showLentSeat } from "./lent_seat.js";
import { memory, remember, seatToReturnTo } from "./memory.js";
import { startEngine } from "./own_seat.js";
import { mayReload } from "./sockets.js";
import { isApp, phone } from "./state.js";

/** Reload if the laptop can serve the page. Otherwise start afresh in this one. */
async function startAgain() {
  const { mishap, isLent } = phone;
  if (isApp || (await mayReload())) return location.reload();
  if (phone.mishap !== mishap || phone.isLent !== isLent) return; // An earlier tap has done it.
  leaveLentSeat();
  phone.mishap = null;
  if (seatToReturnTo()?.isLent) borrowSeat();
  else startEngine();
  redraw();
}

/** This is shown in place of every screen. */
export function otherTabScreen() {
  return (
    phone.mishap === "other tab" &&
    h(
      "main.arrival",
      { key: "other tab" },
      h("h1", {}, t("The game is open in another tab.")),
      h("p.muted", {}, t("Only one tab can play your seat. Nothing is lost.")),
      h("button.primary", { onclick: startAgain }, t("Play here instead")),
    )
  );
}

export function mishapNotice() {
  if (!phone.mishap) return null;
  const again = h("button", { onclick: startAgain }, t("Try again"));
  return h("div.notice.bad.mishap", { role: "alert" }, h("p", {}, explained(phone.mishap)), again);
}

/** @param {Mishap} mishap */
function explained(mishap) {
  switch (mishap) {
    case "no webassembly":
      return t(
        "This browser has WebAssembly turned off, as Lockdown Mode does. To hold your own cards, turn that mode off for this site.",
      );
    case "crashed":
      return t("This page crashed the last time. What it had stored is safe.");
    case "storage cut off":
      return t("This browser has lost touch with its storage. Nothing is lost, and a reload mends it.");
    case "storage refused":
      return t(
        "This browser refuses to store anything, and a seat must store each move before it is sent. Leave private browsing, or allow cookies and site data.",
      );
    case "storage failed":
      return t("This browser could not store your move, so it was not sent. Free some space, and try again.");
    case "storage lost":
      if (isApp) return t("This browser has lost the app's key and matches.");
      return t("This browser has lost the keys of your seat, so you can't go on with this match. Tell the others.");
    case "storage damaged":
      return t("What this browser has stored is damaged, or comes from a newer p2pcards. Clearing this site's data starts afresh, without your past matches.");
    default:
      return t("This browser could not run the program that deals your cards. That takes iOS 16.4, Chrome 112 or later.");
  }
}

/** A match is being played with cards that only this phone has. A lent seat would abandon them. */
export function holdsAHand() {
  if (phone.mishap === "storage lost" || phone.mishap === "storage damaged") return false;
  const { key, seat } = memory;
  const isOurs = (/** @type {Offer} */ { id, players }) =>
    key ? players.some((player) => player.key === key) : seat?.table === id && !seat.isLent;
  return phone.tables?.some((table) => table.started && isOurs(table));
}

function isSlow() {
  return phone.isSlow && !phone.isReady && !phone.mishap;
}

/** Offer a lent seat only if the engine has failed, is very slow, or lacks the table's game. */
export function lentOffer() {
  if (holdsAHand())
    return isSlow() && h("p.notice", {}, t("This is taking long. Your cards are safe on this phone, so go on waiting."));
  const table = phone.tables?.find((each) => each.open || each.evening);
  if (!table || (phone.isLent && phone.hasAgreed)) return null;
  const lacksGame = phone.isReady && !model.games.some((game) => game.name === table.game);
  if (!(phone.mishap || isSlow() || lacksGame || phone.isLent)) return null;
  const name = table.host_name;
  return h(
    "section.notice.lent-offer",
    {},
    isSlow() && h("p", {}, t("This is taking long. You can go on waiting.")),
    lacksGame && h("p", {}, t("This game can't run on a phone.")),
    h("h2", {}, t("{name}'s laptop can hold your cards for you", { name })),
    h(
      "p",
      {},
      t(
        "Whoever has that laptop could then see your cards and play as you. Everyone at the table is shown that it holds them.",
      ),
    ),
    h("button", { onclick: borrowSeat }, t("I agree: let the laptop hold my cards")),
  );
}

/** Lead a guest who once had a lent seat back to its match, or to its past ones. */
export function backToLentSeat() {
  if (!memory.lentSeed || !phone.tables || phone.isLent || holdsAHand()) return null;
  const isHeld = phone.tables.some((each) => each.started && each.players.some((p) => p.held_by));
  return isHeld
    ? h("button.primary", { onclick: showLentSeat }, t("Back to the seat that the laptop holds"))
    : h("button", { onclick: showLentSeat }, t("Past matches that the laptop keeps"));
}

export function lentReminder() {
  const onclick = () => {
    remember({ seat: null });
    startAgain();
  };
  return (
    phone.isLent &&
    h(
      "div.notice.mishap",
      {},
      h(
        "p",
        {},
        phone.hasAgreed
          ? t("The host's laptop holds your cards, and this phone is only a screen.")
          : t("The laptop keeps the matches in which it held your cards."),
      ),
      h("button", { onclick }, phone.hasAgreed ? t("Try to hold them here") : t("Back to this phone's own")),
    )
  );
}
