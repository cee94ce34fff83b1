// This module offers to put the app on the home screen, and on an iPhone explains how.

import { h } from "../core/dom.js";
import { lineIcon } from "../core/icons.js";
import { redraw } from "../core/state.js";
import { t } from "../core/words.js";
import { isAnIPhone, isOnTheHomeScreen } from "../phone/browsers.js";
import { keepStorage } from "./storage.js";

const SHARE = "M12 15V3M8 7l4-4l4 4M8 11H6v10h12V11h-2";
const ADD = "M6 4h12a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2M12 8v8M8 12h8";

export const isInstalled = isOnTheHomeScreen || matchMedia("(display-mode: standalone)").matches;
/** There the installed app has storage of its own, so a key that is made in Safari stays behind. */
export const shouldInstallFirst = isAnIPhone && !isInstalled;

/** Chromium gives this when it is willing to install. @type {any} */
let offer = null;

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  offer = event;
  redraw();
});
addEventListener("appinstalled", () => keepStorage(true));

export function installButton() {
  const onclick = () => {
    offer?.prompt();
    offer = null;
    redraw();
  };
  return offer && h("button.quiet", { onclick }, lineIcon(ADD), t("Install"));
}

export function installSteps() {
  return h(
    "ol.steps",
    {},
    h("li", {}, lineIcon(SHARE), t("Tap Share, in the browser's bar or menu.")),
    h("li", {}, lineIcon(ADD), t("Choose Add to Home Screen.")),
    h("li", {}, h("img", { src: "../icons/apple-touch.png", alt: "" }), t("Open p2pcards from there.")),
  );
}
