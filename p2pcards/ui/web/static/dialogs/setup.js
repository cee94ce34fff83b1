// Opening a table: a preset, the seats, and any house rules.

import { h } from "../core/dom.js";
import { send } from "../core/link.js";
import { gameCalled, openDialog, redraw } from "../core/state.js";
import { choice, dialog, toggle } from "../core/widgets.js";
import { capitalised, t } from "../core/words.js";

/** @param {Game} game */
export function openSetup(game) {
  const options = Object.fromEntries(game.options.map(({ name, values }) => [name, values[0]]));
  const terms = { game: game.name, seats: game.seats[0], options, private: false };
  openDialog(() => setupDialog(gameCalled(game.name), terms));
}

/**
 * @param {Game} game
 * @param {{seats: number, options: Record<string, Value>, private: boolean}} terms
 */
function setupDialog(game, terms) {
  const { options } = terms;
  /** @param {object} target @param {object} changes */
  const change = (target, changes) => {
    Object.assign(target, changes);
    redraw();
  };
  const presets = Object.keys(game.presets);
  const fits = (/** @type {string} */ preset) =>
    Object.entries(game.presets[preset]).every(([name, value]) => options[name] === value);

  return dialog(
    "setup",
    game.title,
    presets.length > 0 &&
      choice(
        t("Rules"),
        presets.map((preset) => [preset, capitalised(game.words[preset])]),
        presets.find(fits),
        (preset) => change(options, game.presets[preset]),
      ),
    game.seats.length > 1 &&
      choice(
        t("Seats"),
        game.seats.map((count) => [count, String(count)]),
        terms.seats,
        (seats) => change(terms, { seats }),
      ),
    toggle(t("Private table"), t("Only those with the invite can find it."), terms.private, (on) =>
      change(terms, { private: on }),
    ),
    h(
      "details",
      {},
      h("summary", {}, t("House rules")),
      game.options.map((option) =>
        optionRow(game, option, options[option.name], (value) =>
          change(options, { [option.name]: value }),
        ),
      ),
    ),
    h(
      "button.primary",
      { autofocus: true, onclick: () => send("host", terms) },
      t("Open the table"),
    ),
  );
}

/**
 * @param {Game} game
 * @param {Game["options"][number]} option
 * @param {Value} chosen
 * @param {(value: Value) => void} choose
 */
function optionRow({ words }, { name, values, about }, chosen, choose) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    choose(values[target.selectedIndex]);
  return h(
    "label.setting",
    {},
    h("span", {}, capitalised(words[name]), h("small", {}, about)),
    h(
      "select",
      { name, onchange },
      values.map((value) => h("option", { selected: value === chosen }, words[value] ?? value)),
    ),
  );
}
