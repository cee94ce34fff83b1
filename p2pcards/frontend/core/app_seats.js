// This module shows who plays in the app, and so trusts no laptop. A player's own screen knows
// that. Of anybody else it is only what they say.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { model } from "./state.js";
import { t } from "./words.js";

export const isApp = "isApp" in document.documentElement.dataset;

/** Return a seat's label, if it is played in the app. @param {{key: string}} player @param {boolean} isOwn */
export function appLabel({ key }, isOwn) {
  if (isOwn) return isApp && !model.practice ? t("In the app: trusts no laptop") : null;
  return model.app_players?.includes(key) ? t("In the app, by their own word") : null;
}

/** @param {VNode["props"]} props */
export function appMark(props) {
  return h("span.lent.in-app", props, icon("phone"));
}

/** Explain a seat's label among the reasons why a match is fair. @param {Match} match @param {number} seat */
export function appPoint({ terms, seat: own }, seat) {
  const player = terms.players[seat];
  if (!appLabel(player, seat === own)) return null;
  const [title, why] =
    seat === own
      ? [
          t("You trust no laptop"),
          t("This app runs no code from a table. You trust whoever hosts it at {site}.", { site: location.host }),
        ]
      : [
          t("{name} says that they play in the app", { name: player.name }),
          t("If so, they run no code from the host's laptop. Nobody can check that, and your own hand doesn't depend on it."),
        ];
  return h("li", {}, appMark({ "aria-hidden": true }), h("div", {}, h("h3", {}, title), h("p.muted", {}, why)));
}
