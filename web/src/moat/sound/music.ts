import { TONIC } from "./cues.ts";
import { semitones, sound } from "./synth.ts";

export const BAR_SECONDS = 4.8;
const BEATS = 8;
/** Dm, C, F, G, Dm, F, Am, C, in semitones from D. */
const CHORDS = [
  [0, 3, 7],
  [-2, 2, 5],
  [3, 7, 10],
  [-7, -3, 0],
  [0, 3, 7],
  [3, 7, 10],
  [-5, -2, 2],
  [-2, 2, 5],
];

/** Plays one bar: a held chord under a harp that never quite repeats, and drums in a battle. */
export function playBar(output: AudioNode, bar: number, battle: boolean): void {
  const chord = CHORDS[bar % CHORDS.length] ?? [];
  for (const step of chord) {
    sound(output, {
      wave: "triangle",
      from: semitones(TONIC, step - 12),
      gain: 0.05,
      attack: 1.6,
      length: BAR_SECONDS * 2,
    });
  }
  const notes = [...chord, ...chord.map((step) => step + 12)];
  let note = Math.floor(Math.random() * notes.length);
  for (let beat = 0; beat < BEATS; beat++) {
    const delay = (beat * BAR_SECONDS) / BEATS;
    if (battle) sound(output, { wave: "sine", from: 110, to: 45, gain: beat % 4 ? 0.15 : 0.4, length: 0.4, delay });
    if (beat > 0 && Math.random() < 0.45) continue;
    note = Math.abs(note + (Math.random() < 0.5 ? 1 : -1)) % notes.length;
    sound(output, { wave: "sine", from: semitones(TONIC, notes[note] ?? 0), gain: 0.09, length: 2.4, delay });
  }
}
