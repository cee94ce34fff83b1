// This module starts a club's screen that the phone server has served: the room's or, with the
// secret in its link, the organiser's. It needs no engine, and comes back after any restart.

import { hear } from "../core/link.js";
import { model, redraw, ui } from "../core/state.js";
import { t } from "../core/words.js";
import { randomBytes } from "../phone/bytes.js";
import { lastingLink } from "../phone/lasting_link.js";
import { USE } from "../phone/link.js";
import { code } from "../phone/state.js";
import { chosenLanguage, startScreen } from "./screen.js";

let isRefused = false;

const link = lastingLink(USE.club, randomBytes(32), {
  greeting: () => [[chosenLanguage(), ...navigator.languages].join(), code.secret],
  came(message) {
    isRefused = false;
    hear(message);
  },
  async lost(why) {
    isRefused = why !== "broken";
    ui.link = "retrying";
    if (!model.language) await borrowWords();
    redraw();
  },
});

/** A screen that the club has never answered has no words of its own to say so in. */
async function borrowWords() {
  const language = navigator.language.startsWith("ru") ? "ru" : "en";
  const words = await fetch(`words/${language}.json`).catch(() => null);
  const catalogue = words?.ok ? await words.json() : {};
  if (!model.language) Object.assign(model, { language, catalogue });
}

addEventListener("hashchange", () => location.reload());
startScreen({ isOpen: () => ui.link === "up", send: link.send }, () =>
  isRefused ? t("This link is not for tonight, or too many screens are open. Ask the organiser.") : null,
);
