// Paces the felt. A bout can end, or a deck be shuffled, faster than the eye follows, so such
// moments are held for a little while before the felt catches up with the match.

import { picture, redraw } from "../core/state.js";
import { boardOf } from "./boards.js";

const SHUFFLE_MS = 330;
const SHUFFLED_MS = 750;
const SHUFFLING_STAGES = ["keys", "coin", "shuffle"];

/** @type {Match | null} The last state that the felt caught up with. */
let settled = null;
/** @type {Scene[]} The first is showing. */
let interludes = [];
let timer = 0;

/** @param {Match | null} match */
export function follow(match) {
  if (match?.id !== settled?.id) [settled, interludes] = [null, []];
  if (!match || interludes.length) return;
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
  if (interludes.length) hold();
  else follow(picture.match);
  redraw();
}

function hold() {
  clearTimeout(timer);
  const lasts = interludes[0]?.lasts ?? Infinity;
  if (lasts < Infinity) timer = setTimeout(endInterlude, lasts);
}

/** @param {Match | null} before @param {Match} after */
function scenesBetween(before, after) {
  const ofGame = before && boardOf(after).interlude(before, after);
  const scenes = [...(ofGame?.lasts ? [ofGame] : []), ...shuffleScenes(before, after)];
  const hurried = picture.settings.pace === "instant" || document.hidden;
  return scenes
    .filter(({ lasts }) => !hurried || lasts === Infinity)
    .map((scene) => ({
      ...scene,
      match: { ...scene.match, legal: [], refusals: {}, ending: null },
    }));
}

/**
 * One for each shuffle of the latest deal that has been verified since `before`.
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
