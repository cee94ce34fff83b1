// This module tells a player who is looking elsewhere that it is their turn.

import { model } from "./state.js";
import { t } from "./words.js";

const CHIME_HERTZ = [660, 880];
const BUZZ_MS = [60, 60, 60];

/** @type {AudioContext | undefined} */
let audio;
/** @type {string | undefined} */
let cuedAt;

export function cueTurn() {
  const { match } = model;
  const due = match?.legal.length ? match : null;
  document.title = due ? `● ${t("Your turn")} · p2pcards` : "p2pcards";
  if (!due || due.head === cuedAt) return;
  cuedAt = due.head;
  const justMoved = due.log.at(-1)?.move?.seat === due.seat;
  // Browsers allow neither before the first click.
  if (justMoved || !navigator.userActivation?.hasBeenActive) return;
  navigator.vibrate?.(BUZZ_MS);
  if (maySound()) chime();
}

/** Call it in a tap: an iPhone starts sound at no other time, and can't buzz instead. */
export function allowSound() {
  if (!maySound()) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
}

/** Safari's Lockdown Mode has no Web Audio. */
function maySound() {
  return model.settings.sound && "AudioContext" in window;
}

function chime() {
  audio ??= new AudioContext();
  for (const [index, frequency] of CHIME_HERTZ.entries()) {
    const start = audio.currentTime + index * 0.09;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.07, start).exponentialRampToValueAtTime(0.001, start + 0.3);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.3);
  }
}
