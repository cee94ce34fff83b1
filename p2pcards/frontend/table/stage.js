// This module paces the felt. A bout can end, or a deck be shuffled, faster than the eye follows,
// so such moments are held for a little while before the felt catches up with the match.

import { model, redraw } from "../core/state.js";
import { boardIsReady, boardOf } from "./boards.js";

const SHUFFLE_MS = 330;
const SHUFFLED_MS = 750;
const SHUFFLING_STAGES = ["keys", "coin", "shuffle"];

/** @type {Match | null} The last state that the felt caught up with. */
let settled = null;
/** @type {Scene[]} The first is showing. */
let interludes = [];
let timer = 0;

document.addEventListener("visibilitychange", () => interludes[0]?.panel && hold());

/** Call this before each drawing. @param {Match | null} match */
export function follow(match) {
  if (match?.id !== settled?.id) [settled, interludes] = [null, []];
  if (!match || match === settled || interludes.length || !boardIsReady(match)) return;
  interludes = scenesBetween(settled, match);
  settled = match;
  hold();
}

/** @param {Match} match @returns {Scene} */
export function currentScene(match) {
  const shuffling = !match.ending && SHUFFLING_STAGES.includes(match.stage ?? "");
  const shuffled = shuffling ? (match.checked.shuffles ?? 0) % match.seats.length : undefined;
  return interludes[0] ?? { match, shuffled };
}

export function endInterlude() {
  interludes.shift();
  hold();
  redraw();
}

function hold() {
  clearTimeout(timer);
  const { lasts = Infinity, panel } = interludes[0] ?? {};
  const waitsForItsReader = panel && document.hidden;
  if (lasts < Infinity && !waitsForItsReader) timer = setTimeout(endInterlude, lasts);
}

/** @param {Match | null} before @param {Match} after */
function scenesBetween(before, after) {
  const board = boardOf(after);
  const ofGame = before ? board.interlude(before, after) : board.recap(after);
  const scenes = [...(ofGame?.lasts ? [ofGame] : []), ...shuffleScenes(before, after)];
  return scenes
    .filter((scene) => !isSkipped(scene, after))
    .map((scene) => ({
      ...scene,
      match: { ...withNoChoice(scene.match), refusals: {}, ending: null },
    }));
}

/** @param {Match} match @returns {Match} */
function withNoChoice(match) {
  return { ...match, legal: [], choices: { ...match.choices, ahead: [], waiting: [] } };
}

/**
 * A pause is skipped for a player who is away or in a hurry. A panel has something to tell, so it
 * is skipped only at the instant pace against their own bots.
 * @param {Scene} scene
 * @param {Match} match
 */
function isSkipped({ lasts, panel }, { hints: onlyOwnBots }) {
  const isInstant = model.settings.pace === "instant";
  if (lasts === Infinity) return false;
  if (panel) return isInstant && onlyOwnBots;
  return isInstant || document.hidden;
}

/**
 * Yield a scene for each shuffle of the latest deal that has been verified since `before`.
 * @param {Match | null} before
 * @param {Match} after
 * @returns {Generator<Scene>}
 */
function* shuffleScenes(before, after) {
  if (!before && after.log.some((event) => event.move)) return;
  const [seats, verified] = [after.seats.length, after.checked.shuffles ?? 0];
  const inEarlierDeals = Math.max(0, Math.ceil(verified / seats) - 1) * seats;
  for (let n = Math.max(before?.checked.shuffles ?? 0, inEarlierDeals) + 1; n <= verified; n++) {
    const shuffled = n - inEarlierDeals;
    yield { match: after, shuffled, lasts: shuffled === seats ? SHUFFLED_MS : SHUFFLE_MS };
  }
}
