// This module has the controls that several screens use.

import { cardElement } from "../cards.js";
import { animalFace } from "./animals.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { openDialog, model, ui } from "./state.js";
import { t, withCards, word } from "./words.js";

const SEAT_HUES = [28, 205, 300, 95, 350, 250, 170, 55];
const LONG_READS = ["review", "report"];
const NUMBERED_NAME = /^(.+)( #?\d{1,2})$/;

/** A drag that selects a dialog's text can end outside it, and that is no click on the backdrop. */
let pressedBackdrop = false;

/** @param {Card | null} card Null for a back. */
export function face(card) {
  const ranks = model.match?.ranks ?? Object.fromEntries([..."JQKA"].map((r) => [r, word(r)]));
  return faceWith(ranks, card);
}

/** @param {Record<string, string>} ranks The courts' letters. @param {Card | null} card */
export function faceWith(ranks, card) {
  const mount = (/** @type {HTMLElement} */ element) =>
    element.append(cardElement(card, { ranks }));
  return h("span.face", { key: `${card} ${Object.values(ranks)}`, mount });
}

/** Draw a decorative spread of cards. @param {(Card | null)[]} cards */
export function fan(cards) {
  const turned = cards.map((card, index) =>
    h("span", { style: { "--turn": index - (cards.length - 1) / 2 } }, face(card)),
  );
  return h("div.fan", { "aria-hidden": true }, turned);
}

/** @param {Terms} terms */
export function hostAvatar({ host_name: name }) {
  return avatar({ players: [{ name, bot: false }] }, 0);
}

/** @param {{players: {name: string, bot: boolean, level?: BotLevel | null}[]}} terms @param {number} seat */
export function avatar({ players }, seat) {
  const { name, bot, level } = players[seat];
  if (level) return animalFace(level);
  const hue = SEAT_HUES[seat % SEAT_HUES.length];
  const initial = [...name][0].toUpperCase();
  return h(
    "span.avatar",
    { style: { "--hue": hue }, "aria-hidden": true },
    bot ? icon("bot") : initial,
  );
}

/** Draw the mark of a seat whose hand a laptop holds. @param {VNode["props"]} props */
export function lentMark(props) {
  return h("span.lent", props, icon("laptop"));
}

/**
 * Draw a name that, when cut short, keeps the number that tells bots apart.
 * @param {string} name
 */
export function nameTag(name) {
  const [, start, number] = NUMBERED_NAME.exec(name) ?? [name, name, ""];
  return h("span.name", { title: name }, h("span", {}, start), number);
}

/** @param {Terms} terms */
export function ruleTags(terms) {
  const rules = terms.rules.length ? terms.rules : [t("Usual rules")];
  return h(
    "p.tags",
    {},
    rules.map((rule) => h("span.tag", {}, rule)),
  );
}

/**
 * @param {import("./icons.js").IconName} name
 * @param {string} label
 * @param {() => void} onclick
 * @param {VNode["props"]} [extras]
 */
export function iconButton(name, label, onclick, extras) {
  const props = { "aria-label": label, title: label, onclick, ...extras };
  return h("button.quiet.round", props, icon(name));
}

/**
 * Draw radio buttons in one strip.
 * @template {Value} T
 * @param {string} legend
 * @param {[T, string][]} choices Each value, with its label.
 * @param {T | undefined} chosen
 * @param {(value: T) => void} choose
 */
export function choice(legend, choices, chosen, choose) {
  const buttons = choices.map(([value, label]) => {
    const state = { checked: value === chosen, onchange: () => choose(value) };
    return h("label", {}, h("input", { type: "radio", name: legend, ...state }), label);
  });
  return h(
    "div.choice",
    { role: "radiogroup", "aria-label": legend },
    h("span.legend", {}, legend),
    h("span.strip", {}, buttons),
  );
}

/** @param {string} label @param {string} about @param {boolean} on @param {(on: boolean) => void} set */
export function toggle(label, about, on, set) {
  return h(
    "label.setting",
    {},
    h("span", {}, label, about && h("small", {}, about)),
    h("input.switch", { type: "checkbox", role: "switch", checked: on, onchange: () => set(!on) }),
  );
}

/**
 * Make a form's handler, which is given the text in its first field.
 * @param {(text: string, form: HTMLFormElement, button: HTMLElement | null) => void} handle
 */
export function submitting(handle) {
  return (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    handle(form.querySelector("input")?.value.trim() ?? "", form, event.submitter);
  };
}

/** @param {string} kind Its class. @param {string} title @param {Child[]} content */
export function dialog(kind, title, ...content) {
  const shown = ui.dialog;
  const props = {
    "aria-label": title,
    mount: (/** @type {HTMLDialogElement} */ element) => element.showModal(),
    onclose: () => ui.dialog === shown && openDialog(null),
    onpointerdown: (/** @type {Event} */ event) => {
      pressedBackdrop = event.target === event.currentTarget;
    },
    onclick: (/** @type {Event} */ event) => {
      if (pressedBackdrop && event.target === event.currentTarget) closeDialog();
    },
  };
  const heading = h("header", {}, h("h2", {}, title), iconButton("close", t("Close"), closeDialog));
  // A review or a replay can take long, and hides the table that is waiting.
  const hurry = LONG_READS.includes(kind) && model.evening?.hurry;
  const call = hurry && h("p.banner", { role: "status" }, hurry);
  return h(`dialog.${kind}`, props, heading, call, h("div.content", {}, content));
}

/** Draw a toast as a popover, so that it shows above a dialog too. @param {string} text */
export function toast(text) {
  const mount = (/** @type {HTMLElement} */ element) => element.showPopover?.();
  return h("div.toast", { key: text, role: "alert", popover: "manual", mount }, withCards(text));
}

/** Name a table in a list. @param {Terms} terms */
export function listedTitle({ title, number, club }) {
  const which = club ? t("Club night") : number > 0 && t("Table {n}", { n: number });
  return which ? `${which} · ${title}` : title;
}

/** Say how full a listed table is. @param {Terms} terms */
export function howFull({ club, started, players, seats }) {
  if (club) return null;
  return started ? t("In play") : t("{n} of {seats} seated", { n: players.length, seats });
}

export function closeDialog() {
  document.querySelector("dialog")?.close();
}
