// This dialog sets a table up: a preset, the seats, and any house rules. It starts from the last
// table opened. At the start and after each change the peer says what the rules would refuse, and
// that is not offered.

import { h } from "../core/dom.js";
import { configure, send } from "../core/link.js";
import { gameCalled, model, openDialog, redraw } from "../core/state.js";
import { choice, closeDialog, dialog, toggle } from "../core/widgets.js";
import { capitalised, t } from "../core/words.js";
import { levelChoice } from "../lobby/ladder.js";
import { chosenPreset, presetStrip } from "../lobby/presets.js";

/**
 * With no `seats`, a table that has played seats as many as its rules allow.
 * @typedef {{game: string, seats: number | null, options: Record<string, Value>, private: boolean, bots?: number}} Offer
 */

/** With so many `bots`, they take every free seat, and the dialog offers no guests. */
const ALL = Infinity;
/** These outlast a change of game, so that hidden hands stay hidden. */
const TABLE_OPTIONS = ["reveal", "spectators", "clock"];

/** @param {Game} game @param {boolean} [onlyBots] */
export function openSetup(game, onlyBots) {
  const offer = { ...firstOffer(game), ...(onlyBots && { private: true, bots: ALL }) };
  delete model.draft;
  openDialog(() => setupDialog(gameCalled(game.name), offer));
}

/** Let an evening's host change the rules between matches. @param {Evening["offer"]} present */
export function openRuleChange(present) {
  const game = gameCalled(present.game);
  const options = game.options.map(({ name, values }) => [name, present.options[name] ?? values[0]]);
  const seats = present.seats;
  showRuleChange({ game: game.name, seats, options: Object.fromEntries(options), private: false });
}

/**
 * A `Purpose` makes the form one for something other than a table, with fields of its own.
 * @typedef {object} Purpose
 * @property {() => string} title
 * @property {number} seats These are chosen at first, if the game allows.
 * @property {() => Child} fields
 * @property {() => string} label
 * @property {(offer: Offer) => void} submit
 */

/** @param {Purpose} purpose @param {string} [name] */
export function openOffer(purpose, name = model.games[0].name) {
  const offer = firstOffer(gameCalled(name));
  if (gameCalled(name).seats.includes(purpose.seats)) offer.seats = purpose.seats;
  delete model.draft;
  askAbout(offer);
  const gameChoice = () => choice(t("Game"), games(), name, (other) => openOffer(purpose, other));
  openDialog(() => setupDialog(gameCalled(name), offer, gameChoice(), purpose));
}

/** @returns {[string, string][]} */
function games() {
  return model.games.map(({ name, title }) => [name, title]);
}

/** @param {Offer} offer */
function showRuleChange(offer) {
  const otherGame = (/** @type {string} */ name) => {
    const game = gameCalled(name);
    const fresh = firstOffer(game);
    for (const { name, values } of game.options)
      if (TABLE_OPTIONS.includes(name) && values.includes(offer.options[name])) fresh.options[name] = offer.options[name];
    showRuleChange({ ...fresh, seats: model.evening?.deals ? null : fresh.seats });
  };
  delete model.draft;
  askAbout(offer);
  openDialog(() =>
    setupDialog(gameCalled(offer.game), offer, choice(t("Game"), games(), offer.game, otherGame)),
  );
}

/** @param {Offer} offer */
function changeRules({ game, seats, options }) {
  send("changerules", { game, seats, options });
  closeDialog();
}

/** Start from the last table, unless another preset has been chosen since. @param {Game} game */
function firstOffer(game) {
  const preset = chosenPreset(game);
  const last = model.settings.tables[game.name];
  const start = last?.preset === preset.name ? last : { ...preset, private: false };
  // The game may have been upgraded since, and have other choices.
  const options = game.options.map(({ name, values }) => [
    name,
    values.includes(start.options[name]) ? start.options[name] : values[0],
  ]);
  const seats = game.seats.includes(start.seats) ? start.seats : preset.seats;
  return { game: game.name, seats, options: Object.fromEntries(options), private: start.private };
}

/** @param {Game} game @param {Offer} offer */
function openTable(game, offer) {
  const { presets, tables } = model.settings;
  const preset = (presetThatFits(game, offer) ?? chosenPreset(game)).name;
  const seats = offer.seats ?? game.seats[0];
  const table = { preset, seats, options: offer.options, private: offer.private };
  configure({
    presets: { ...presets, [game.name]: preset },
    tables: { ...tables, [game.name]: table },
  });
  send("host", { ...offer, bots: Array(botCount(offer)).fill(model.settings.level) });
}

/** The seats may have become fewer since the bots were chosen. @param {Offer} offer */
function botCount({ bots = 0, seats }) {
  return Math.min(bots, (seats ?? 1) - 1);
}

/** @param {Offer} offer @param {(bots: number) => void} choose */
function botRows(offer, choose) {
  const values = Array.from({ length: offer.seats ?? 1 }, (_, count) => count);
  const labels = values.map((count) => (count ? String(count) : t("None")));
  const option = { name: "bots", title: t("Bots"), about: "", values, labels };
  const count = botCount(offer);
  return [optionRow(option, count, [], (bots) => choose(Number(bots))), count > 0 && levelChoice()];
}

/** @param {Game} game @param {Offer} offer */
function presetThatFits({ presets }, { options }) {
  return presets.find((preset) =>
    Object.entries(preset.options).every(([name, value]) => options[name] === value),
  );
}

/** What is folded away must not come as a surprise. @param {Game} game @param {Offer} offer */
function foldedRules(game, offer) {
  const inSight = presetThatFits(game, offer)?.options ?? {};
  return game.options.flatMap(({ name, title, values, labels }) => {
    const place = values.indexOf(offer.options[name]);
    return place > 0 && !(name in inSight) ? [`${title}: ${labels[place]}`] : [];
  });
}

/** @param {Offer} offer */
function askAbout({ game, seats, options }) {
  send("draft", { game, seats, options, language: model.language });
}

/**
 * @param {Game} game @param {Offer} offer
 * @param {VNode} [gameChoice] At a table that is open, or with a purpose.
 * @param {Purpose} [purpose]
 */
function setupDialog(game, offer, gameChoice, purpose) {
  const { options } = offer;
  const onlyBots = offer.bots === ALL;
  const draft = model.draft?.game === game.name ? model.draft : undefined;
  /** @param {object} target @param {object} changes */
  const change = (target, changes) => {
    Object.assign(target, changes);
    askAbout(offer);
    redraw();
  };
  /** @param {string} name */
  const choosePreset = (name) => {
    const preset = game.presets.find((each) => each.name === name) ?? game.presets[0];
    const besides = draft?.presets[name];
    offer.seats &&= besides?.seats ?? Math.max(offer.seats, preset.seats);
    change(options, { ...preset.options, ...besides?.options });
  };
  const folded = foldedRules(game, offer);
  /** @type {[number, string][]} */
  const seats = game.seats
    .filter((count) => !draft?.barred_seats.includes(count))
    .map((count) => [count, String(count)]);
  // Before the first match the number only says when to begin.
  const isALimit = Boolean(gameChoice && model.evening?.deals);
  if (isALimit) seats.push([0, t("Any")]);
  const submit = purpose?.submit ?? (gameChoice ? changeRules : () => openTable(game, offer));

  return dialog(
    "setup",
    purpose?.title() ?? game.title,
    purpose?.fields(),
    gameChoice,
    game.presets.length > 1 &&
      presetStrip(game, t("Rules"), presetThatFits(game, offer)?.name, choosePreset),
    game.seats.length > 1 &&
      choice(
        isALimit ? t("Seats at most") : t("Seats"),
        seats,
        offer.seats ?? 0,
        (count) => change(offer, { seats: count || null }),
      ),
    draft?.why_barred && h("small.barred", {}, draft.why_barred),
    onlyBots && levelChoice(),
    !gameChoice && !onlyBots && botRows(offer, (bots) => change(offer, { bots })),
    !gameChoice && !onlyBots && toggle(t("Private table"), t("Only those with the invite can find it."), offer.private, (on) =>
      change(offer, { private: on }),
    ),
    h(
      "details",
      {},
      h(
        "summary",
        {},
        h("span", {}, t("House rules")),
        folded.length > 0 && h("small.folded", {}, folded.join(", ")),
      ),
      game.options.map((option) =>
        optionRow(option, options[option.name], draft?.barred_values[option.name] ?? [], (value) =>
          change(options, { [option.name]: value }),
        ),
      ),
    ),
    h(
      "details",
      { key: model.language, mount: () => askAbout(offer) },
      h("summary", {}, t("How this table plays")),
      draft?.rules.map((paragraph) => h("p", {}, paragraph)),
    ),
    h(
      "button.primary",
      { autofocus: true, onclick: () => submit(offer) },
      purpose?.label() ?? (gameChoice ? t("Use these rules") : onlyBots ? t("Play a bot") : t("Open the table")),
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
