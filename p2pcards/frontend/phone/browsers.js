// This module warns of browsers that keep a seat, or a saved file, less well than a player expects.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";

const { userAgent } = navigator;
export const isOnTheHomeScreen = "standalone" in navigator && navigator.standalone === true;
/** An iPad counts as one. It claims to be a Mac, which has no touch screen. */
export const isAnIPhone = /iPhone|iPad/.test(userAgent) || (/Macintosh/.test(userAgent) && navigator.maxTouchPoints > 1);

/** Android marks a view inside an app with "wv". On an iPhone it lacks "Safari", or names its app. */
export const isInsideAnApp =
  /; wv\)|FBAN|FBAV|Instagram|Line\/|MicroMessenger|Snapchat/.test(userAgent) ||
  (isAnIPhone && !/Safari\//.test(userAgent) && !isOnTheHomeScreen);

/** This is shown before the player sits down, while there is nothing to lose. */
export function browserWarning() {
  const warning = isInsideAnApp
    ? t("This page is inside another app, which may lose your seat and can't always save files. Open its link in the phone's own browser.")
    : isOnTheHomeScreen &&
      t("A scanned code opens in Safari, which can't see a seat taken here. Come back by this icon.");
  return warning && h("p.notice", {}, warning);
}

/** Safari drops a site's storage after as little as a week of use without a visit. */
export function storageWarning() {
  const isWebKit = /AppleWebKit/.test(userAgent) && !/Chrome\//.test(userAgent);
  return (
    isWebKit &&
    h("small.forgetful", {}, t("This browser may forget past matches after a week. Save those that matter."))
  );
}
