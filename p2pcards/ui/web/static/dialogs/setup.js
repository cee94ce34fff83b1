// Opening a table: a preset, the seats, and any house rules.
// At the start and after each change the peer says what the rules would refuse, and that is not
// offered.

import { h } from "../core/dom.js";
import { send } from "../core/link.js";
import { gameCalled, openDialog, picture, redraw } from "../core/state.js";
import { choice, dialog, toggle } from "../core/widgets.js";
import { capitalised, t } from "../core/words.js";
import { chosenPreset } from "../lobby/presets.js";

/** @typedef {{game: string, seats: number, options: Record<string, Value>, private: boolean}} Offer */

/** @param {Game} game */
export function openSetup(game) {
  const usual = Object.fromEntries(game.options.map(({ name, values }) => [name, values[0]]));
  const options = { ...usual, ...chosenPreset(game).options };
  const offer = { game: game.name, seats: game.seats[0], options, private: false };
  delete picture.draft;
  openDialog(() => setupDialog(gameCalled(game.name), offer));
}

/** @param {Offer} offer */
function askAbout({ game, seats, options }) {
  send("draft", { game, seats, options, language: picture.language });
}

/** @param {Game} game @param {Offer} offer */
function setupDialog(game, offer) {
  const { options } = offer;
  const draft = picture.draft?.game === game.name ? picture.draft : undefined;
  /** @param {object} target @param {object} changes */
  const change = (target, changes) => {
    Object.assign(target, changes);
    askAbout(offer);
    redraw();
  };
  const presets = game.presets.filter(({ name }) => !draft?.barred_presets.includes(name));
  const fitting = presets.find((preset) =>
    Object.entries(preset.options).every(([name, value]) => options[name] === value),
  );
  const seats = game.seats.filter((count) => !draft?.barred_seats.includes(count));

  return dialog(
    "setup",
    game.title,
    game.presets.length > 1 &&
      choice(
        t("Rules"),
        presets.map(({ name, title }) => [name, capitalised(title)]),
        fitting?.name,
        (chosen) => change(options, presets.find(({ name }) => name === chosen)?.options ?? {}),
      ),
    game.seats.length > 1 &&
      choice(
        t("Seats"),
        seats.map((count) => [count, String(count)]),
        offer.seats,
        (count) => change(offer, { seats: count }),
      ),
    draft?.why_barred && h("small.barred", {}, draft.why_barred),
    toggle(t("Private table"), t("Only those with the invite can find it."), offer.private, (on) =>
      change(offer, { private: on }),
    ),
    h(
      "details",
      {},
      h("summary", {}, t("House rules")),
      game.options.map((option) =>
        optionRow(option, options[option.name], draft?.barred_values[option.name] ?? [], (value) =>
          change(options, { [option.name]: value }),
        ),
      ),
    ),
    h(
      "details",
      { key: picture.language, mount: () => askAbout(offer) },
      h("summary", {}, t("How this table plays")),
      draft?.rules.map((paragraph) => h("p", {}, paragraph)),
    ),
    h(
      "button.primary",
      { autofocus: true, onclick: () => send("host", offer) },
      t("Open the table"),
    ),
  );
}

/**
 * @param {Game["options"][number]} option
 * @param {Value} chosen
 * @param {Value[]} barred
 * @param {(value: Value) => void} choose
 */
function optionRow({ name, title, about, values, labels }, chosen, barred, choose) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    choose(values[target.selectedIndex]);
  const choices = values.map((value, place) =>
    h(
      "option",
      { value: String(value), selected: value === chosen, disabled: barred.includes(value) },
      labels[place],
    ),
  );
  return h(
    "label.setting",
    {},
    h("span", {}, capitalised(title), h("small", {}, about)),
    h("select", { name, onchange }, choices),
  );
}
