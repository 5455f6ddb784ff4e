// Short tones, made on the spot.

import { library } from "./library";

const TUNES = {
  tile: [440],
  good: [523, 659, 784, 1047],
  refused: [196, 147],
  end: [784, 659, 523, 392, 523],
};
const NOTE_SECONDS = 0.09;

let audio: AudioContext | undefined;

export function sound(name: keyof typeof TUNES) {
  if (library.preferences.is_muted || navigator.userActivation?.hasBeenActive === false) return;
  // Starting the audio can take longer than a frame, so the screen answers first.
  if (audio) play(audio, TUNES[name]);
  else setTimeout(() => play((audio ??= new AudioContext()), TUNES[name]), 50);
}

function play(context: AudioContext, tune: number[]) {
  tune.forEach((frequency, at) => {
    const start = context.currentTime + at * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(context, { type: "triangle", frequency }), new GainNode(context)];
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 1.5 * NOTE_SECONDS);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  });
}
