// This module fetches the page's words until its peer sends a view model, which has its own.

import { model, redraw } from "../core/state.js";
import { memory } from "./memory.js";
import { followTables } from "./preview.js";
import { isApp, phone } from "./state.js";

const LANGUAGES = ["en", "ru"];

export function firstLanguage() {
  const wanted = [memory.language, ...navigator.languages.map((tag) => tag.slice(0, 2))];
  return wanted.find((language) => LANGUAGES.includes(language ?? "")) ?? "en";
}

/** @param {string} language */
export async function useLanguage(language) {
  let catalogue = {};
  try {
    if (language !== "en") catalogue = await (await fetch(`words/${language}.json`)).json();
  } catch {
    // English will do until the engine is here.
  }
  if (phone.isReady && !phone.mishap) return;
  Object.assign(model, { language, catalogue });
  if (!isApp) followTables();
  redraw();
}
