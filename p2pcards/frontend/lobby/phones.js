// This module draws the waiting room's invitation to phones: a QR code, and an address to type.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { send } from "../core/link.js";
import { model, openDialog, redraw } from "../core/state.js";
import { choice, dialog } from "../core/widgets.js";
import { t } from "../core/words.js";

const QUIET_MODULES = 4;
/** After this, what to try is shown without being asked for. */
const NOBODY_MS = 30_000;

let chosenAddress = "";

/** @param {boolean} isPrivate */
export function phonesSection(isPrivate) {
  const { phones } = model;
  if (!phones) {
    const onclick = () => send("invitephones");
    return h("button.primary.invite-phones", { onclick }, icon("phone"), t("Invite phones"));
  }
  const way = chosenWay(phones);
  return h(
    "section.phones",
    { "aria-label": t("Invite phones") },
    way && qrCode(way),
    h(
      "div.how",
      {},
      h("h2", {}, t("Invite phones")),
      way && directions(way, isPrivate),
      way && phones.ways.length > 1 && otherNetworks(phones, way.address),
      phones.warnings.map((warning) => h("p.notice", {}, warning)),
      phones.what_to_try.length > 0 && whatToTry(phones.what_to_try),
    ),
  );
}

/** @param {Phones} phones */
function chosenWay({ ways }) {
  return ways.find(({ address }) => address === chosenAddress) ?? ways[0];
}

/** A match has no waiting room to show the code in, and a laptop that has moved must show it. */
export function movedBanner() {
  const button = h("button.small", { onclick: () => openDialog(movedDialog) }, t("Show the code"));
  return isMissingPhones() && h("p.banner", { role: "status" }, t("This computer's address has changed."), " ", button);
}

function isMissingPhones() {
  const { phones, match } = model;
  return phones?.has_moved && phones.ways.length > 0 && match?.seats.some((seat) => seat.presence === "disconnected");
}

function movedDialog() {
  const { phones } = model;
  if (!phones || !isMissingPhones()) return void queueMicrotask(() => openDialog(null));
  const way = chosenWay(phones);
  return dialog(
    "moved-laptop",
    t("This computer's address has changed."),
    qrCode(way),
    h("p", {}, t("In the app, tap Scan again. On any other phone, don't scan or reload: tap New address, and type {address}.", { address: way.address })),
    phones.ways.length > 1 && otherNetworks(phones, way.address),
  );
}

/** @param {Phones["ways"][number]} way @param {boolean} isPrivate */
function directions({ address, link }, isPrivate) {
  if (isPrivate) {
    return [
      h("p.muted", {}, t("Scan the code. This table is private, so it takes the whole link:")),
      h("input.invite", { key: link, readonly: true, value: link, "aria-label": t("Link") }),
    ];
  }
  return [
    h("p.muted", {}, t("Scan the code with the camera, or type this into the browser:")),
    h("p.address", {}, address),
    h("small", {}, t("Phones on this Wi-Fi need nothing installed.")),
  ];
}

/** @param {Phones} phones @param {string} shown */
function otherNetworks({ ways }, shown) {
  /** @type {[string, string][]} */
  const choices = ways.map(({ address, adapter }) => [address, adapter]);
  return choice(t("Network"), choices, shown, (address) => {
    chosenAddress = address;
    redraw();
  });
}

/** @param {string[]} steps */
function whatToTry(steps) {
  const mount = (/** @type {HTMLDetailsElement} */ details) =>
    setTimeout(() => (details.open = true), NOBODY_MS);
  const items = steps.map((step) => h("li", {}, step));
  return h("details", { mount }, h("summary", {}, t("No phone has come yet.")), h("ul", {}, items));
}

/** @param {Phones["ways"][number]} way */
export function qrCode({ code, link }) {
  const mount = (/** @type {HTMLCanvasElement} */ canvas) => {
    canvas.width = canvas.height = code.length + 2 * QUIET_MODULES;
    const context = canvas.getContext("2d");
    for (const [y, row] of code.entries()) {
      for (const [x, module] of [...row].entries())
        if (module === "1") context?.fillRect(x + QUIET_MODULES, y + QUIET_MODULES, 1, 1);
    }
  };
  return h("canvas.qr", { key: link, role: "img", "aria-label": link, mount });
}
