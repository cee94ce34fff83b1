// This module plays sounds, if the player wants them, and tells one who is looking elsewhere that
// it is their turn.

import { model } from "./state.js";
import { synthesise, VOICES } from "./voices.js";
import { t } from "./words.js";

const BUZZ_MS = [60, 60, 60];
/** The turn's chime follows the sound of the move that brought it. */
const CHIME_DELAY = 0.15;
/** However fast moves come, one sound is not repeated within so many seconds. */
const LEAST_GAP = 0.25;

/** @type {AudioContext | undefined} */
let audio;
/** @type {string | undefined} */
let cuedAt;
/** @type {Map<Sound, number>} */
const playedAt = new Map();

export function cueTurn() {
  const { match } = model;
  const due = match?.legal.length ? match : null;
  document.title = due ? `● ${t("Your turn")} · p2pcards` : "p2pcards";
  if (!due || due.head === cuedAt) return;
  cuedAt = due.head;
  const justMoved = due.log.at(-1)?.move?.seat === due.seat;
  // Browsers allow no buzz before the first click.
  if (justMoved || !navigator.userActivation?.hasBeenActive) return;
  navigator.vibrate?.(BUZZ_MS);
  playSound("turn", CHIME_DELAY);
}

/** Call it in a tap: an iPhone starts sound at no other time, and can't buzz instead. */
export function allowSound() {
  // Safari's Lockdown Mode has no Web Audio.
  if (!model.settings?.sound || !("AudioContext" in window)) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
}

/** @param {Sound} sound A plug-in's board may name one that we lack. @param {number} delay In seconds. */
export function playSound(sound, delay) {
  // A context that is not running would save its sounds up, and play them all at the next tap.
  if (!model.settings.sound || audio?.state !== "running" || !Object.hasOwn(VOICES, sound)) return;
  const start = audio.currentTime + delay;
  if (start < (playedAt.get(sound) ?? -Infinity) + LEAST_GAP) return;
  playedAt.set(sound, start);
  synthesise(audio, sound, start);
}
