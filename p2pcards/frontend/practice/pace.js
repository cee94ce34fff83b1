// This module paces a practice. Its peer has no timer: the page asks for each bot's move once the
// felt has shown the last, and for each round of the work of setting a practice up.

import { send } from "../core/link.js";
import { model, showToast, ui } from "../core/state.js";
import { t } from "../core/words.js";

/** A command can be lost with its link. */
const ASK_AGAIN_MS = 4000;
const LOADING_MS = 5000;

let awaited = "";
let timer = 0;
let wasPractising = false;
let putAwayAt = -Infinity;

/** Call this after each drawing. @param {boolean} isSettled The felt shows the present. */
export function pacePractice(isSettled) {
  const { practice, preparing, match } = model;
  if (ui.link !== "up") ask("", 0, () => {});
  else if (preparing) ask(`round ${preparing.rounds}`, 0, () => send("prepare"));
  else if (match && practice && practice.pause !== null && isSettled && !ui.dialog)
    ask(match.head, practice.pause * 1000, () => send("advance", { head: match.head }));
  else ask("", 0, () => {});
  tellOfGivingWay();
}

/** The waiting room may show for a moment between the practice and the match. */
function tellOfGivingWay() {
  const { practice, match } = model;
  if (wasPractising && !practice) putAwayAt = performance.now();
  wasPractising = Boolean(practice);
  const isWithPeople = match && !practice && !match.ending && match.seat !== null && !match.hints;
  if (!isWithPeople || performance.now() - putAwayAt > LOADING_MS) return;
  putAwayAt = -Infinity;
  queueMicrotask(() => showToast(t("Your match is starting, so the practice is put away.")));
}

/** @param {string} what Empty for nothing. @param {number} delay @param {() => void} command */
function ask(what, delay, command) {
  if (what === awaited) return;
  awaited = what;
  clearTimeout(timer);
  const again = () => {
    command();
    timer = setTimeout(again, ASK_AGAIN_MS);
  };
  if (what) timer = setTimeout(again, delay);
}
