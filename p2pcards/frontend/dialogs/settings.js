// This dialog changes the player's preferences, which the peer keeps.

import { h } from "../core/dom.js";
import { configure, send } from "../core/link.js";
import { model } from "../core/state.js";
import { choice, dialog, toggle } from "../core/widgets.js";
import { t } from "../core/words.js";
import { devicesSetting } from "./devices.js";

export function settingsDialog() {
  const { settings, name, language, games } = model;
  /** @param {"sound" | "pass_by_itself" | "four_colours" | "numbered_courts"} setting */
  const flag = (setting, label = "", about = "") =>
    toggle(label, about, settings[setting], (on) => configure({ [setting]: on }));
  const rename = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    send("rename", { name: target.value });
  const numbered = games.filter((game) => game.numbered_courts).map((game) => game.title);

  return dialog(
    "settings",
    t("Settings"),
    model.lobby &&
      h(
        "label.setting",
        {},
        t("Your name"),
        h("input", { value: name, maxlength: 32, onchange: rename }),
      ),
    choice(
      t("Language"),
      [
        ["en", "English"],
        ["ru", "Русский"],
      ],
      language,
      (chosen) => configure({ language: /** @type {Settings["language"]} */ (chosen) }),
    ),
    choice(
      t("Bots' pace"),
      [
        ["calm", t("Calm")],
        ["brisk", t("Brisk")],
        ["instant", t("Instant")],
      ],
      settings.pace,
      (pace) => configure({ pace }),
    ),
    choice(
      t("Sort the hand"),
      [
        ["rank", t("By rank")],
        ["suit", t("By suit")],
      ],
      settings.sort,
      (sort) => configure({ sort }),
    ),
    flag("sound", t("Sound"), t("The cards, and a chime on your turn.")),
    flag(
      "pass_by_itself",
      t("Pass by itself"),
      t(
        "When you have nothing to throw in. It waits a random moment, since an instant pass would give that away.",
      ),
    ),
    flag("four_colours", t("Four-colour deck"), t("Diamonds are blue and clubs are green.")),
    numbered.length > 0 &&
      flag(
        "numbered_courts",
        t("{game}: show J, Q, K as 8, 9, 10", { game: numbered.join(", ") }),
      ),
    model.members && devicesSetting(),
  );
}
