import { followSettings, settings } from "../settings.ts";
import { CUES, type Cue } from "./cues.ts";
import { BAR_SECONDS, playBar } from "./music.ts";
import { sound } from "./synth.ts";

/** A cue is not played again sooner than this, which limits the noise of a battle. */
const REPEAT_MS = 90;
const BATTLE_MEMORY_MS = 8000;

/** Plays the cues and the music. Browsers allow no sound before the first click or key. */
export class Speaker {
  private outputs: { effects: GainNode; music: GainNode } | undefined;
  private context: AudioContext | undefined;
  private readonly playedAt = new Map<Cue, number>();
  private battleAt = Number.NEGATIVE_INFINITY;

  private allowed = false;

  constructor() {
    const wake = () => {
      this.open();
      this.allowed = navigator.userActivation?.hasBeenActive !== false;
      // A phone also suspends sound for a call, or when its screen locks.
      if (this.allowed && this.context?.state !== "running") void this.context?.resume();
    };
    for (const gesture of ["pointerdown", "pointerup", "keydown"]) addEventListener(gesture, wake, { capture: true });
  }

  /** `place` puts a sound of the map from left (-1) to right (1), and varies its pitch. */
  play(cue: Cue, place?: { pan: number; loudness: number }): void {
    const now = performance.now();
    if (!this.outputs || !this.allowed || settings.volume === 0) return;
    if (now - (this.playedAt.get(cue) ?? -REPEAT_MS) < REPEAT_MS) return;
    this.playedAt.set(cue, now);
    const { effects } = this.outputs;
    const output = new GainNode(effects.context, { gain: place?.loudness ?? 1 });
    output.connect(new StereoPannerNode(effects.context, { pan: place?.pan ?? 0 })).connect(effects);
    const pitch = place ? 0.9 + Math.random() * 0.2 : 1;
    for (const voice of CUES[cue]) sound(output, voice, pitch);
  }

  noteBattle(): void {
    this.battleAt = performance.now();
  }

  /** Opening the sound device can take a tenth of a second, which is best not spent on the first click. */
  open(): void {
    if (this.outputs || settings.volume === 0 || !("AudioContext" in window)) return;
    const context = new AudioContext();
    const effects = new GainNode(context);
    const music = new GainNode(context);
    music.connect(effects).connect(new DynamicsCompressorNode(context)).connect(context.destination);
    this.context = context;
    this.outputs = { effects, music };
    followSettings(() => {
      effects.gain.value = (settings.volume / 100) ** 2;
      music.gain.value = settings.music / 100;
    });
    let bar = 0;
    setInterval(() => {
      const audible = settings.volume > 0 && settings.music > 0 && !document.hidden && context.state === "running";
      if (audible) playBar(music, bar++, performance.now() - this.battleAt < BATTLE_MEMORY_MS);
    }, BAR_SECONDS * 1000);
  }
}
