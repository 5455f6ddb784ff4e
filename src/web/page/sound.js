// Short tones, made on the spot.

import { app } from "./app.js";

const TUNES = {
  tile: [440],
  good: [523, 659, 784, 1047],
  refused: [196, 147],
  end: [784, 659, 523, 392, 523],
};
const NOTE_SECONDS = 0.09;

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  if (app.home?.settings.preferences.is_muted || navigator.userActivation?.hasBeenActive === false) return;
  const context = (audio ??= new AudioContext());
  TUNES[name].forEach((frequency, at) => {
    const start = context.currentTime + at * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(context, { type: "triangle", frequency }), new GainNode(context)];
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 1.5 * NOTE_SECONDS);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  });
}
