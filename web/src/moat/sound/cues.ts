import { semitones, type Voice } from "./synth.ts";

/** Every tune is in D, like the music, so that none clashes with another. */
export const TONIC = 293.66;

function tune(wave: OscillatorType, steps: number[], pace: number, length: number, gain: number): Voice[] {
  return steps.map((step, beat) => ({ wave, from: semitones(TONIC, step), delay: beat * pace, length, gain }));
}

function horn(steps: number[], pace: number, length: number): Voice[] {
  return [...tune("sawtooth", steps, pace, length, 0.07), ...tune("triangle", steps, pace, length, 0.3)].map(
    (voice) => ({ ...voice, attack: 0.04 }),
  );
}

function knock(hertz: number, gain: number, delay = 0): Voice[] {
  return [
    { wave: "sine", from: hertz, to: hertz * 0.55, length: 0.12, gain, delay },
    { wave: "noise", from: hertz * 5, length: 0.05, gain: gain * 0.8, delay },
  ];
}

export const CUES = {
  click: [{ wave: "triangle", from: 880, to: 660, length: 0.06, gain: 0.2 }],
  "select.worker": tune("triangle", [7, 12], 0.05, 0.14, 0.2),
  "select.soldier": [
    ...tune("triangle", [-5, 0], 0.05, 0.16, 0.28),
    { wave: "noise", from: 5200, length: 0.08, gain: 0.1 },
  ],
  order: [{ wave: "triangle", from: 440, to: 587, length: 0.12, gain: 0.24 }],
  charge: [...knock(130, 0.4), ...horn([0], 0, 0.25)],
  place: [...knock(170, 0.5), ...knock(130, 0.4, 0.08)],
  refuse: tune("square", [-11, -13], 0.09, 0.14, 0.07),
  trained: tune("sine", [12, 19], 0.08, 0.4, 0.16),
  built: tune("triangle", [0, 7, 12], 0.09, 0.55, 0.22),
  learnt: tune("sine", [12, 16, 19, 24], 0.08, 0.7, 0.18),
  alarm: horn([-5, -2, -5], 0.22, 0.55),
  omen: horn([-12, -9, -5], 0.4, 1.4),
  ping: tune("sine", [19, 19], 0.14, 0.45, 0.22),
  count: tune("sine", [12], 0, 0.25, 0.25),
  victory: horn([0, 4, 7, 12, 7, 12], 0.17, 1.1),
  defeat: horn([0, -2, -4, -5], 0.42, 1.3),
  sword: [
    { wave: "noise", from: 3200, to: 1400, length: 0.09, gain: 0.35 },
    { wave: "triangle", from: 1730, length: 0.2, gain: 0.07 },
    { wave: "sine", from: 2590, length: 0.14, gain: 0.05 },
  ],
  arrow: [{ wave: "noise", from: 3800, to: 900, length: 0.2, gain: 0.28, attack: 0.03 }],
  thud: knock(120, 0.35),
  death: [{ wave: "triangle", from: 260, to: 80, length: 0.35, gain: 0.25 }, ...knock(90, 0.3, 0.2)],
  collapse: [
    { wave: "noise", from: 420, to: 70, length: 1.5, gain: 1 },
    ...[0, 0.17, 0.29, 0.5].flatMap((delay) => knock(85, 0.45, delay)),
  ],
  chop: knock(310, 0.15),
  mine: [{ wave: "sine", from: 2100, length: 0.1, gain: 0.05 }, ...knock(520, 0.07)],
  hammer: [...knock(420, 0.13), ...knock(420, 0.1, 0.16)],
  shovel: [{ wave: "noise", from: 900, to: 350, length: 0.25, gain: 0.25, attack: 0.05 }],
  splash: [
    { wave: "noise", from: 1100, to: 2600, length: 0.5, gain: 0.2, attack: 0.08 },
    { wave: "sine", from: 380, to: 900, length: 0.12, gain: 0.1, delay: 0.05 },
  ],
  throw: [
    ...knock(95, 0.5, 0.08),
    { wave: "sawtooth", from: 70, to: 150, length: 0.1, gain: 0.08 },
    { wave: "noise", from: 500, to: 1500, length: 0.45, gain: 0.25, attack: 0.12, delay: 0.05 },
  ],
  impact: [{ wave: "noise", from: 600, to: 90, length: 0.55, gain: 0.9 }, ...knock(70, 0.7)],
  plunge: [
    { wave: "sine", from: 220, to: 70, length: 0.2, gain: 0.4 },
    { wave: "noise", from: 700, to: 3000, length: 0.7, gain: 0.45, attack: 0.03 },
  ],
  gate: [{ wave: "sawtooth", from: 105, to: 170, length: 0.5, gain: 0.06, attack: 0.15 }, ...knock(210, 0.2)],
  gateShut: [...knock(110, 0.4, 0.3), ...knock(330, 0.12, 0.38)],
  crumble: [
    { wave: "noise", from: 900, to: 160, length: 0.7, gain: 0.5 },
    ...[0.05, 0.16, 0.3].flatMap((delay) => knock(190 - delay * 200, 0.25, delay)),
  ],
  flood: [
    { wave: "noise", from: 140, to: 420, length: 4, gain: 1, attack: 0.25 },
    { wave: "noise", from: 900, to: 2400, length: 3.5, gain: 0.35, attack: 0.6 },
    ...knock(60, 0.7),
  ],
  wade: [{ wave: "noise", from: 700, to: 1700, length: 0.25, gain: 0.13, attack: 0.07 }],
  burn: [
    { wave: "noise", from: 300, to: 500, length: 0.8, gain: 0.25, attack: 0.2 },
    ...[0.05, 0.22, 0.3, 0.55].map((delay): Voice => ({ wave: "noise", from: 3500, length: 0.03, gain: 0.2, delay })),
  ],
  hiss: [{ wave: "noise", from: 6000, to: 3000, length: 0.9, gain: 0.22, attack: 0.05 }],
} satisfies Record<string, Voice[]>;

export type Cue = keyof typeof CUES;
