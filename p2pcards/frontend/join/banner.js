// This module says that the app has lost its laptop or has refused it, and offers a new scan.

import { h } from "../core/dom.js";
import { model } from "../core/state.js";
import { t } from "../core/words.js";
import { linkBanner } from "../phone/cut_off.js";
import { refusals } from "./channel.js";
import { openScanner } from "./scanner.js";

export function appBanner() {
  const terms = model.room?.table ?? model.match?.terms;
  if (!terms || model.practice) return null;
  const refused = whyRefused(terms.host);
  const scanAgain = () => h("button.small", { onclick: openScanner }, t("Scan again"));
  return [linkBanner(scanAgain), refused && h("p.banner.bad", { role: "alert" }, refused)];
}

/** Put into words why the last link to a laptop was not taken, if so. @param {string} key */
export function whyRefused(key) {
  switch (refusals.get(key)) {
    case "older":
      return t("That laptop runs an older p2pcards than this app. Its owner must upgrade.");
    case "newer":
      return t("That laptop runs a newer p2pcards than this app. Open the app while you are online, and it updates.");
    case "wrong certificate":
      return t("Whatever answers there is not the laptop that made this code, so it was refused. Scan the code that the laptop shows now.");
    case "no webrtc":
      return t("This browser has WebRTC turned off, and the app needs it to reach a laptop.");
    default:
      return null;
  }
}
