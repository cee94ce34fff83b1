// This module offers the levels of bot, as a grid of faces from the weakest to the strongest.

import { animalFace } from "../core/animals.js";
import { h } from "../core/dom.js";
import { configure } from "../core/link.js";
import { model } from "../core/state.js";
import { t } from "../core/words.js";

/** Let the player choose the level that their bots play at, which is remembered. */
export function levelChoice() {
  const chosen = chosenLevel();
  const faces = model.ladder.map((level) => {
    const state = { checked: level === chosen, onchange: () => configure({ level: level.name }) };
    const input = h("input", { type: "radio", name: "level", ...state });
    return h("label", { title: level.about }, input, animalFace(level), h("span", {}, level.title));
  });
  return h(
    "form.levels",
    { role: "radiogroup", "aria-label": t("Bot level") },
    h("span", {}, t("Bot level")),
    h("div.ladder", {}, faces),
    h("small", {}, h("strong", {}, levelInWords(chosen)), " · ", chosen.about),
  );
}

/** Draw a button for each level. @param {(level: BotLevel["name"]) => void} seat */
export function levelButtons(seat) {
  const buttons = model.ladder.map((level) =>
    h(
      "button",
      { title: level.about, onclick: () => seat(level.name) },
      animalFace(level),
      h("span", {}, level.title),
    ),
  );
  return h("div.ladder", {}, buttons);
}

export function chosenLevel() {
  return /** @type {BotLevel} */ (model.ladder.find(({ name }) => name === model.settings.level));
}

/** @param {BotLevel} level */
export function levelInWords({ title, number }) {
  return t("{animal}, level {n}", { animal: title, n: number });
}
