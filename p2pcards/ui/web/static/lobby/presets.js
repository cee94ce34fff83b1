// Each game's chosen preset. "Play a bot" uses it, and the rules and the set-up start from it.

import { configure } from "../core/link.js";
import { picture } from "../core/state.js";
import { choice } from "../core/widgets.js";
import { capitalised } from "../core/words.js";

/** @param {Game} game */
export function chosenPreset({ name, presets }) {
  return presets.find((preset) => preset.name === picture.settings.presets[name]) ?? presets[0];
}

/** @param {Game} game @param {string} legend No other choice on the page may have it. */
export function presetChoice(game, legend) {
  if (game.presets.length < 2) return null;
  return choice(
    legend,
    game.presets.map(({ name, title }) => [name, capitalised(title)]),
    chosenPreset(game).name,
    (preset) => configure({ presets: { ...picture.settings.presets, [game.name]: preset } }),
  );
}
