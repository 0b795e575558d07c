/** Calls back a player who is looking at another tab. */

const CHIME_HERTZ = [523, 659, 784];
const NOTE_SECONDS = 0.12;

let usualTitle: string | undefined;

export function callAttention(text: string): void {
  chime();
  if (!document.hidden) return;
  usualTitle ??= document.title;
  document.title = `● ${text}`;
}

document.addEventListener("visibilitychange", () => {
  if (usualTitle !== undefined) document.title = usualTitle;
  usualTitle = undefined;
});

function chime(): void {
  if (!navigator.userActivation?.hasBeenActive) return;
  const audio = new AudioContext();
  for (const [index, frequency] of CHIME_HERTZ.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.08, start).exponentialRampToValueAtTime(0.001, start + 4 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 4 * NOTE_SECONDS);
  }
  setTimeout(() => audio.close(), 1500);
}
