// This module draws the app's screens before its lobby: the name, and the wait for the engine.
// Somebody who has only come to check a file needs no name.

import { h } from "../core/dom.js";
import { chooseFiles } from "../core/files.js";
import { icon } from "../core/icons.js";
import { model, redraw } from "../core/state.js";
import { fan } from "../core/widgets.js";
import { t } from "../core/words.js";
import { welcomeScreen } from "../lobby/welcome.js";
import { browserWarning, isInsideAnApp } from "../phone/browsers.js";
import { memory } from "../phone/memory.js";
import { mishapNotice } from "../phone/mishaps.js";
import { phone } from "../phone/state.js";
import { aboutButton } from "./about.js";
import { installSteps, shouldInstallFirst } from "./installing.js";
import { files, updateNotice } from "./updates.js";

/** A first visit spends this share of its wait on the download. */
const DOWNLOAD_SHARE = 0.6;

let staysInTheBrowser = false;

export function firstScreen() {
  const screen = shouldInstallFirst && !staysInTheBrowser ? installScreen() : welcomeScreen();
  const isLost = memory.key && model.name === null;
  const lost = [
    t("This browser has lost the app's key and matches."),
    t("Give your name again, and import your history if you exported it."),
  ].join(" ");
  screen.children.push(
    isLost && h("p.notice.bad", { role: "alert" }, lost),
    isInsideAnApp && browserWarning(),
    h(
      "section.checking",
      {},
      h("h2", {}, t("Was the deal fair?")),
      h("button", { onclick: chooseFiles }, icon("fair"), t("Audit a transcript")),
      h("small", {}, t("Every proof is checked in this browser. Nothing is uploaded.")),
    ),
    updateNotice(),
    phone.isReady ? aboutButton() : progress(),
  );
  return screen;
}

export function waitingScreen() {
  return h("main.welcome", { key: "waiting" }, emblem(), phone.mishap ? [mishapNotice(), updateNotice()] : progress());
}

function installScreen() {
  const onclick = () => {
    staysInTheBrowser = true;
    redraw();
  };
  return h(
    "main.welcome",
    { key: "install" },
    emblem(),
    h("h1", {}, t("First, put it on your Home Screen")),
    h("p.muted", {}, t("There it keeps your key and your matches. What you begin in the browser stays behind, and may be forgotten after a week.")),
    installSteps(),
    h("button.quiet", { onclick }, t("Go on in the browser")),
  );
}

function emblem() {
  return fan(["10C", "JD", "QS", "KH", "AS"]);
}

function progress() {
  const share = files.progress ? DOWNLOAD_SHARE : 0;
  const done = share * files.progress + (1 - share) * phone.progress;
  const label = files.state === "saving" && files.progress < 1 ? t("Saving the app on this device…") : t("Starting…");
  const value = { "aria-valuenow": Math.round(100 * done), "aria-label": label };
  const bar = h("div.track", { role: "progressbar", ...value }, h("span", { style: { "--done": done } }));
  return h("div.loading", {}, bar, h("small", {}, label));
}
