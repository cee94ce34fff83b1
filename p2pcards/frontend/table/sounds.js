// This module decides what is heard at the table. It compares each scene that the felt shows with
// the last, so sounds keep time with the cards, and a page that has just opened is silent.

import { playSound } from "../core/cues.js";
import { model } from "../core/state.js";
import { boardOf } from "./boards.js";

/** So many moves at once were made while the player wasn't looking. */
const BACKLOG = 7;
const GAP_SECONDS = 0.22;

/** @type {Scene | null} */
let last = null;
let lastReaction = -1;

/** Call this after each drawing. @param {Scene | null} scene */
export function soundTable(scene) {
  const before = last?.match.id === scene?.match.id ? last : null;
  const reaction = (scene && model.reactions.at(-1)?.number) ?? lastReaction;
  const hasReacted = reaction !== lastReaction;
  [last, lastReaction] = [scene, reaction];
  if (!scene || !before || document.hidden) return;
  if (hasReacted) playSound("reaction", 0);
  for (const [index, sound] of soundsBetween(before, scene).entries())
    playSound(sound, index * GAP_SECONDS);
}

/** @param {Scene} earlier @param {Scene} scene @returns {Sound[]} */
function soundsBetween(earlier, scene) {
  const [before, after] = [earlier.match, scene.match];
  if (after.ending?.has_result) return before.ending?.has_result ? [] : [verdict(after, after.ending)];
  const moves = after.log.slice(before.log.length).filter(({ move }) => move);
  if (before.catching_up || after.catching_up || moves.length >= BACKLOG) return [];
  if (scene.shuffled !== undefined) return scene.shuffled === earlier.shuffled ? [] : ["shuffle"];
  if (earlier.shuffled !== undefined) return ["deal"];
  if (before === after) return [];
  const sounds = [...boardOf(after).sounds(before, after)];
  if (hiddenCards(after) > hiddenCards(before)) sounds.push("deal");
  if (placed(after) > placed(before) && placed(after) < after.seats.length) sounds.push("out");
  return sounds;
}

/** @param {Match} match @param {Ending} ending @returns {Sound} */
function verdict({ seat }, { losers }) {
  if (seat === null || !losers.length) return "out";
  return losers.includes(seat) ? "loss" : "win";
}

/** @param {Match} match */
function hiddenCards({ seats }) {
  return seats.reduce((sum, { hidden }) => sum + hidden, 0);
}

/** @param {Match} match */
function placed({ places }) {
  return places.filter(Boolean).length;
}
