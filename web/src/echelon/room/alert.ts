// Tells someone who is looking elsewhere that it is their turn.

import { t } from "../../ui/i18n.ts";
import { sound } from "./preference.ts";

const usualTitle = document.title;
let audio: AudioContext | undefined;
let announced = 0;

/** Takes the number of our pick, or nothing while it is someone else's. */
export function alertTurn(number: number | undefined, aloud: boolean): void {
  document.title = number ? `● ${t("echelon.turn.yours")} · ${usualTitle}` : usualTitle;
  if (!number || number === announced) return;
  announced = number;
  // A browser allows neither sound nor vibration on a page that nobody has touched.
  if (aloud && sound.on && navigator.userActivation?.hasBeenActive) ringBell();
}

/** Two strikes of a bicycle bell. */
function ringBell(): void {
  navigator.vibrate?.([80, 60, 80]);
  audio ??= new AudioContext();
  for (const delay of [0, 0.16]) {
    for (const frequency of [1760, 2637]) {
      const start = audio.currentTime + delay;
      const tone = new OscillatorNode(audio, { frequency });
      const volume = new GainNode(audio, { gain: 0 });
      volume.gain.setValueAtTime(0.08, start);
      volume.gain.exponentialRampToValueAtTime(0.0001, start + 0.9);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.9);
    }
  }
}
