// This dialog says what the browser holds of the app: its files with their hash, and the history.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { model, openDialog, redraw } from "../core/state.js";
import { dialog } from "../core/widgets.js";
import { t } from "../core/words.js";
import { hashOfHeldFiles } from "./offline.js";
import { ROOT } from "./place.js";
import { askToKeepStorage, importHistory, storage } from "./storage.js";
import { files, lookForNews } from "./updates.js";

const MOST_REFUSALS = 5;

/** This is undefined while it is being worked out. @type {string | null | undefined} */
let hash;

export function aboutButton() {
  return h("button.quiet", { onclick: () => openDialog(aboutDialog) }, icon("phone"), t("This app"));
}

function aboutDialog() {
  return dialog("about-app", t("This app"), offlinePart(), model.name && historyPart(), hashPart());
}

function offlinePart() {
  const said = {
    unknown: t("Saving the app on this device…"),
    saving: t("Saving the app on this device…"),
    saved: t("It is saved on this device, and works with no network."),
    failed: t("It could not be saved on this device, so it needs the network to start."),
    impossible: t("It needs the network to start. To work without, it needs HTTPS, and a window that is not private."),
  };
  const again = h("button.small", { onclick: lookForNews }, t("Try again"));
  return point(files.state === "saved", said[files.state], files.state === "failed" && again);
}

function historyPart() {
  const { isKept, isImporting } = storage;
  const keep = h("button.small", { onclick: askToKeepStorage }, t("Ask it to keep them"));
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    importHistory([...(target.files ?? [])]);
    target.value = "";
  };
  const choose = (/** @type {{currentTarget: Element}} */ { currentTarget }) =>
    currentTarget.parentElement?.querySelector("input")?.click();
  return [
    isKept
      ? point(true, t("The browser has agreed to keep your key and your matches."))
      : point(false, t("The browser may drop your key and your matches to make room."), keep),
    h(
      "section",
      {},
      h("h3", {}, t("Your history")),
      h(
        "div.row.even",
        {},
        h("a.button", { href: "saved/history", download: "" }, icon("save"), t("Export")),
        h("button", { onclick: choose, disabled: isImporting }, icon("up"), t("Import")),
        h("input", { type: "file", multiple: true, hidden: true, onchange }),
      ),
      h("div.imported", { role: "status" }, importReport()),
      h("small", {}, t("The file holds your matches' transcripts, and no key. Each is audited on its way in.")),
    ),
  ];
}

function importReport() {
  const { imported, isImporting } = storage;
  if (!imported) return null;
  const { added, known, left, refused } = imported;
  if (isImporting) return h("p", {}, t("Checking every proof: {n} to go…", { n: left }));
  const more = refused.length - MOST_REFUSALS;
  return [
    h("p", {}, t("Added: {added}. Here already: {known}.", { added, known })),
    refused.slice(0, MOST_REFUSALS).map(({ name, reason }) => h("p.notice.bad", {}, h("bdi", {}, name), `: ${reason}`)),
    more > 0 && h("small", {}, t("And {n} more were refused.", { n: more })),
  ];
}

function hashPart() {
  const mount = async () => {
    hash = undefined;
    hash = await hashOfHeldFiles().catch(() => null);
    redraw();
  };
  const groups = hash?.match(/.{8}/g)?.map((group) => h("span", {}, group));
  return h(
    "section",
    { key: files.state, mount },
    h("h3", {}, t("The hash of its files")),
    groups ? h("code.hash", {}, groups) : h("p.muted", {}, hash === null ? t("There is none until it is saved.") : "…"),
    h("small", {}, t("Your own build of the same version prints the same hash:"), " ", h("code", {}, "p2pcards app --out DIR")),
    h("small", {}, t("You trust whoever runs {host}: an altered app could show any hash.", { host: ROOT.host })),
  );
}

/** @param {boolean} isGood @param {string} text @param {Child} [remedy] */
function point(isGood, text, remedy) {
  return h("div.point", { class: { "is-good": isGood } }, icon(isGood ? "check" : "help"), h("div", {}, h("p", {}, text), remedy));
}
