// This module says why a phone can't be a peer just now, and offers the way out: a lent seat.

import { h } from "../core/dom.js";
import { model, ui } from "../core/state.js";
import { t } from "../core/words.js";
import { borrowSeat } from "./lent_seat.js";
import { memory, phone, remember } from "./state.js";

const reload = () => location.reload();

/** This is shown in place of every screen. */
export function otherTabScreen() {
  return (
    phone.mishap === "other tab" &&
    h(
      "main.arrival",
      { key: "other tab" },
      h("h1", {}, t("The game is open in another tab.")),
      h("p.muted", {}, t("Only one tab can play your seat. Nothing is lost.")),
      h("button.primary", { onclick: reload }, t("Play here instead")),
    )
  );
}

export function mishapNotice() {
  if (!phone.mishap) return null;
  const again = h("button", { onclick: reload }, t("Try again"));
  return h("div.notice.bad.mishap", { role: "alert" }, h("p", {}, explained(phone.mishap)), again);
}

/** @param {Mishap} mishap */
function explained(mishap) {
  switch (mishap) {
    case "storage refused":
      return t(
        "This browser refuses to store anything, and a seat must store each move before it is sent. Leave private browsing, or allow cookies and site data.",
      );
    case "storage failed":
      return t("This browser could not store your move, so it was not sent. Free some space, and try again.");
    case "storage lost":
      return t("This browser has lost the keys of your seat, so you can't go on with this match. Tell the others.");
    case "storage damaged":
      return t("What this browser has stored is damaged, or comes from a newer p2pcards. Clearing this site's data starts afresh, without your past matches.");
    default:
      return t("This browser could not run the program that deals your cards.");
  }
}

/** Offer a lent seat only if the engine has failed, is very slow, or lacks the table's game. */
export function lentOffer() {
  const table = phone.tables?.find((each) => each.open || each.evening);
  if (!table || phone.isLent) return null;
  const isSlow = phone.isSlow && !phone.isReady && !phone.mishap;
  const lacksGame = phone.isReady && !model.games.some((game) => game.name === table.game);
  if (!(phone.mishap || isSlow || lacksGame)) return null;
  const name = table.host_name;
  return h(
    "section.notice.lent-offer",
    {},
    isSlow && h("p", {}, t("This is taking long. You can go on waiting.")),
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

/** Offer the lent seat again to a guest who agreed to one, left it, and has reopened the page. */
export function backToLentSeat() {
  const isHeld = phone.tables?.some((each) => each.started && each.players.some((p) => p.held_by));
  if (!isHeld || !memory.lentSeed || phone.isLent) return null;
  return h("button.primary", { onclick: borrowSeat }, t("Back to the seat that the laptop holds"));
}

export function lentReminder() {
  const onclick = () => {
    remember({ seat: null });
    reload();
  };
  return (
    phone.isLent &&
    h(
      "div.notice.mishap",
      {},
      h("p", {}, t("The host's laptop holds your cards, and this phone is only a screen.")),
      h("button", { onclick }, t("Try to hold them here")),
    )
  );
}

export function linkBanner() {
  const { match } = model;
  const banner = (/** @type {string} */ text) => h("div.banner.bad.unlinked", { role: "status" }, text);
  if (ui.link === "stopped") return banner(t("The laptop can't lend you a seat. Ask the host for a new code."));
  if (match && !match.ending && model.room?.lost) return banner(model.evening?.status ?? "");
  const isCutOff = !model.evening && match?.seats[0].presence === "disconnected" && !match.ending;
  return (ui.link === "retrying" || isCutOff) && banner(t("No link to the laptop. Trying again…"));
}
