// This module says that a phone has lost its laptop, and lets its player give a new address.

import { h } from "../core/dom.js";
import { model, openDialog, showToast, ui } from "../core/state.js";
import { closeDialog, dialog, submitting } from "../core/widgets.js";
import { t } from "../core/words.js";
import { laptop } from "./sockets.js";
import { phone } from "./state.js";

const ADDRESS = /^(?:http:\/\/)?(\d{1,3}(?:\.\d{1,3}){3})(?::(\d{1,5}))?(?:\/.*)?$/i;

/** @type {number | null} */
let lostAt = null;

/**
 * Correct the prompt. Without the laptop every seat is out of reach, and the one whose turn it is
 * has nothing to do with that. Call this after each change of the view model or of the link.
 */
export function blameTheLink() {
  const { match } = model;
  lostAt = isCutOff() ? (lostAt ?? Date.now()) : null;
  if (lostAt === null || !match?.wait_reason) return;
  if (!["thinking", "disconnected", "cut off"].includes(match.wait_reason.reason)) return;
  match.wait_reason = { reason: "cut off", text: t("Waiting for a link to the laptop…") };
  model.waited = Math.floor((Date.now() - lostAt) / 1000);
}

function isCutOff() {
  const { match, room } = model;
  if (ui.link === "retrying") return true;
  if (room) return room.lost;
  return match?.seats[match.terms.host_seat ?? 0].presence === "disconnected";
}

/** @param {() => Child} wayBack The button for a laptop that has moved. */
export function linkBanner(wayBack = newAddressButton) {
  if (phone.mishap === "other tab") return null;
  if (ui.link === "stopped") {
    return banner(
      phone.hasAgreed
        ? t("The laptop can't lend you a seat. Ask the host for a new code.")
        : t("The laptop has no matches of yours."),
    );
  }
  if (!isCutOff()) return null;
  const { match, evening } = model;
  const isInPlay = match && !match.ending;
  if (ui.link === "retrying" || (isInPlay && !evening))
    return banner(t("No link to the laptop. Trying again…"), wayBack());
  if (isInPlay) return banner(evening?.status, wayBack());
  // A waiting room, and the ending of an evening's match, say for themselves that the host is lost.
  return (evening ? !evening.closed : !match) && h("div.moved", {}, wayBack());
}

/** @param {Child} text @param {Child} [button] */
function banner(text, button) {
  return h("div.banner.bad.unlinked.cut-off", {}, h("span", { role: "status" }, text), button);
}

export function newAddressButton() {
  return h("button.small", { onclick: () => openDialog(addressDialog) }, t("New address"));
}

function addressDialog() {
  const onsubmit = submitting((typed) => {
    const address = readAddress(typed);
    if (!address) return showToast(t("Type it as the laptop shows it, like {address}.", { address: location.host }));
    laptop.address = address; // Each link still insists on the laptop's key.
    showToast(null);
    closeDialog();
  });
  const mount = (/** @type {HTMLInputElement} */ input) => (input.value = laptop.address);
  const field = { mount, inputmode: "url", autocapitalize: "off", autocomplete: "off", enterkeyhint: "go" };
  return dialog(
    "confirm",
    t("New address"),
    h(
      "p",
      {},
      t("If the laptop shows another address now, type it here. Don't reload or scan again: your seat is kept only under the old one."),
    ),
    h(
      "form.sitting",
      { onsubmit },
      h("label", {}, t("The laptop's address"), h("input", field)),
      h("button.primary", {}, t("Connect")),
    ),
  );
}

/** Return a host and a port, or null if that is not what was typed. @param {string} typed */
function readAddress(typed) {
  const [, host, port = location.port] = ADDRESS.exec(typed) ?? [];
  const isValid = host?.split(".").every((part) => Number(part) < 256) && Number(port) < 2 ** 16;
  return isValid ? `${host}:${port}` : null;
}
