// This module draws what is always within one tap at the table: reactions, and the sound's switch.

import { h } from "../core/dom.js";
import { configure } from "../core/link.js";
import { model } from "../core/state.js";
import { iconButton } from "../core/widgets.js";
import { t } from "../core/words.js";
import { reactionButtons } from "./reactions.js";

/** @param {Match} match */
export function tray(match) {
  const { sound } = model.settings;
  const props = { role: "switch", "aria-checked": sound };
  return h(
    "div.tray",
    {},
    match.seat !== null && !model.practice && reactionButtons(),
    iconButton(sound ? "sound" : "muted", t("Sound"), () => configure({ sound: !sound }), props),
  );
}
