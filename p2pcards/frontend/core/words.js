// This module puts sentences in the player's language, by the catalogues of p2pcards.text.

import { h } from "./dom.js";
import { model } from "./state.js";

const PLACEHOLDER = /\{(\w+)((?:\|[^|{}]*)*)\}/g;
const CARD_IN_TEXT = /((?:10|[2-9JQKAВДКТ])[♠♥♦♣])/;

/** @type {Record<string, string>} */
export const SUIT_SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };

/** @param {string} template Always a literal. @param {Record<string, Value>} [values] */
export function t(template, values = {}) {
  return word(template).replace(PLACEHOLDER, (_, name, forms) =>
    forms ? agreeing(forms.split("|").slice(1), Number(values[name])) : String(values[name]),
  );
}

/** Translate a game's term: a verb, or an option's name or value. @param {Value} english */
export function word(english) {
  return Object.hasOwn(model.catalogue, english) ? model.catalogue[english] : String(english);
}

/** Tell the browser the page's language. Setting it restyles every element, even if it is the same. */
export function declareLanguage() {
  const root = document.documentElement;
  if (root.lang !== model.language) root.lang = model.language;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {Card[]} cards */
export function spelled(cards) {
  const rank = (/** @type {string} */ letter) => model.match?.ranks[letter] ?? letter;
  return cards.map((card) => rank(card.slice(0, -1)) + SUIT_SIGNS[card.slice(-1)]).join(" ");
}

/** Set off each card in a sentence in its suit's colour. @param {string} text */
export function withCards(text) {
  const suitOf = (/** @type {string} */ card) =>
    Object.keys(SUIT_SIGNS).find((suit) => card.endsWith(SUIT_SIGNS[suit]));
  return text
    .split(CARD_IN_TEXT)
    .map((part, index) => (index % 2 ? h(`span.chip.suit-${suitOf(part)}`, {}, part) : part));
}

/** @param {number | string} time */
export function when(time) {
  return new Date(time).toLocaleString(model.language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
}

/** @param {string[]} forms @param {number} count */
function agreeing(forms, count) {
  const kinds = forms.length < 3 ? ["one"] : ["one", "few"];
  const kind = new Intl.PluralRules(forms.length < 3 ? "en" : model.language).select(count);
  return forms.at(kinds.indexOf(kind)) ?? "";
}
