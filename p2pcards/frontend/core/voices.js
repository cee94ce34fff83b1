// This module synthesises every sound. Cards are bursts of filtered noise, and the rest are notes.

/**
 * A grain is one burst or note. Times are in seconds.
 * @typedef {object} Grain
 * @property {number} at
 * @property {number} lasts
 * @property {number} gain
 * @property {number} hertz
 * @property {number} [to] The pitch slides here.
 * @property {number} [rise] It takes this long to reach its gain.
 * @property {"noise" | OscillatorType} wave
 */

const SILENCE = 0.0005;
const QUICK_RISE = 0.002;
const NOISE_SECONDS = 1;

/** A card's edge hits the felt. @param {number} at @returns {Grain[]} */
function slap(at, gain = 1, hertz = 1500) {
  return [
    { wave: "noise", at, lasts: 0.08, gain: 0.5 * gain, hertz },
    { wave: "sine", at, lasts: 0.07, gain: 0.14 * gain, hertz: 190, to: 90 },
  ];
}

/** Cards slide over each other. @param {number} hertz @param {number} to @returns {Grain} */
function slide(hertz, to, at = 0, lasts = 0.3, gain = 0.22) {
  return { wave: "noise", at, lasts, gain, hertz, to, rise: lasts * 0.35 };
}

/** @param {number[]} pitches @param {number} gap @returns {Grain[]} */
function tune(pitches, gap, lasts = 0.35, gain = 0.1) {
  return pitches.map((hertz, n) => ({ wave: "triangle", at: n * gap, lasts, gain, hertz }));
}

/** Two stones knock together. @param {number} at @param {number} hertz @returns {Grain[]} */
function clack(at, hertz) {
  return [
    { wave: "sine", at, lasts: 0.05, gain: 0.13, hertz },
    { wave: "sine", at, lasts: 0.03, gain: 0.06, hertz: hertz * 1.62 },
    { wave: "noise", at, lasts: 0.015, gain: 0.15, hertz: 4000 },
  ];
}

/** @type {Record<Sound, Grain[]>} */
export const VOICES = {
  shuffle: Array.from({ length: 14 }, (_, n) => ({
    wave: "noise",
    at: n * 0.021,
    lasts: 0.035,
    gain: 0.1 + 0.008 * n,
    hertz: 2200 + 120 * n,
  })),
  deal: [0, 0.085, 0.17, 0.255].map((at) => slide(2600, 4200, at, 0.07, 0.17)),
  lay: slap(0),
  beat: [...slap(0, 0.35, 3200), ...slap(0.035, 1.3, 2300)],
  take: [slide(700, 2600), ...slap(0.27, 0.4, 1100)],
  discard: [slide(3200, 700, 0, 0.34)],
  stones: [...clack(0, 2300), ...clack(0.08, 2750), ...clack(0.13, 2050), ...clack(0.21, 2500)],
  reaction: [{ wave: "sine", at: 0, lasts: 0.11, gain: 0.12, hertz: 420, to: 900, rise: 0.01 }],
  turn: tune([660, 880], 0.09, 0.3, 0.07),
  out: tune([784, 988, 1175], 0.07),
  win: [...tune([523, 659, 784], 0.11), { ...tune([1047], 0, 0.9, 0.13)[0], at: 0.33 }],
  loss: [
    ...tune([392, 370, 349], 0.22, 0.4, 0.13),
    { wave: "triangle", at: 0.66, lasts: 0.9, gain: 0.13, hertz: 330, to: 262, rise: 0.05 },
  ],
};

/** @type {AudioBuffer | undefined} */
let noise;

/** @param {BaseAudioContext} audio @param {Sound} sound @param {number} start By its clock. */
export function synthesise(audio, sound, start) {
  for (const { wave, at, lasts, gain, hertz, to = hertz, rise = QUICK_RISE } of VOICES[sound]) {
    const [from, until] = [start + at, start + at + lasts];
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain
      .setValueAtTime(0, from)
      .linearRampToValueAtTime(gain, from + rise)
      .exponentialRampToValueAtTime(SILENCE, until);
    volume.connect(audio.destination);
    const pitched = wave === "noise" ? hiss(audio, from, until) : tone(audio, wave, from, until);
    pitched.frequency.setValueAtTime(hertz, from).exponentialRampToValueAtTime(to, until);
    pitched.connect(volume);
  }
}

/** @param {BaseAudioContext} audio @param {OscillatorType} type @param {number} from @param {number} until */
function tone(audio, type, from, until) {
  const oscillator = new OscillatorNode(audio, { type });
  oscillator.start(from);
  oscillator.stop(until);
  return oscillator;
}

/** No two bursts start at the same place in the noise. @param {BaseAudioContext} audio @param {number} from @param {number} until */
function hiss(audio, from, until) {
  if (!noise) {
    noise = audio.createBuffer(1, NOISE_SECONDS * audio.sampleRate, audio.sampleRate);
    noise.copyToChannel(Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1), 0);
  }
  const source = new AudioBufferSourceNode(audio, { buffer: noise, loop: true });
  source.start(from, Math.random() * NOISE_SECONDS);
  source.stop(until);
  const filter = new BiquadFilterNode(audio, { type: "bandpass", Q: 0.9 });
  source.connect(filter);
  return filter;
}
