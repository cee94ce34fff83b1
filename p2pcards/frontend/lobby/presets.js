// This module keeps each game's chosen preset. "Play a bot" uses it, and the rules and the set-up
// start from it.

import { h } from "../core/dom.js";
import { configure } from "../core/link.js";
import { model } from "../core/state.js";
import { choice } from "../core/widgets.js";
import { capitalised } from "../core/words.js";

const MOST_IN_A_ROW = 3;

/** @param {Game} game */
export function chosenPreset({ name, presets }) {
  return presets.find((preset) => preset.name === model.settings.presets[name]) ?? presets[0];
}

/** @param {Game} game @param {string} legend No other choice on the page may have it. */
export function presetChoice(game, legend) {
  if (game.presets.length < 2) return null;
  return presetStrip(game, legend, chosenPreset(game).name, (preset) =>
    configure({ presets: { ...model.settings.presets, [game.name]: preset } }),
  );
}

/**
 * @param {Game} game
 * @param {string} legend
 * @param {string | undefined} chosen
 * @param {(preset: string) => void} choose
 */
export function presetStrip({ presets }, legend, chosen, choose) {
  /** @type {[string, string][]} */
  const choices = presets.map(({ name, title }) => [name, capitalised(title)]);
  const strip = choice(legend, choices, chosen, choose);
  strip.props.class = { paired: presets.length > MOST_IN_A_ROW };
  const about = presets.find(({ name }) => name === chosen)?.about;
  strip.children.push(about && h("small.about-preset", {}, about));
  return strip;
}
