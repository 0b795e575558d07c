/** One voice of a sound: an oscillator, or filtered noise, that glides and dies away. */
export interface Voice {
  wave: OscillatorType | "noise";
  /** Hertz, at the start and at the end. For noise, the centre of its band. */
  from: number;
  to?: number;
  gain: number;
  /** Seconds. */
  length: number;
  delay?: number;
  attack?: number;
}

const SILENCE = 0.0001;
const noises = new WeakMap<BaseAudioContext, AudioBuffer>();

export function semitones(hertz: number, steps: number): number {
  return hertz * 2 ** (steps / 12);
}

export function sound(output: AudioNode, voice: Voice, pitch = 1): void {
  const { context } = output;
  const start = context.currentTime + (voice.delay ?? 0);
  const end = start + voice.length;
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(voice.gain, start + (voice.attack ?? 0.004));
  envelope.gain.exponentialRampToValueAtTime(SILENCE, end);
  envelope.connect(output);

  let source: AudioScheduledSourceNode;
  let tuned: OscillatorNode | BiquadFilterNode;
  if (voice.wave === "noise") {
    source = new AudioBufferSourceNode(context, { buffer: noiseOf(context), loop: true });
    tuned = new BiquadFilterNode(context, { type: "bandpass", Q: 1.2 });
    source.connect(tuned);
  } else {
    tuned = new OscillatorNode(context, { type: voice.wave });
    source = tuned;
  }
  tuned.frequency.setValueAtTime(voice.from * pitch, start);
  tuned.frequency.exponentialRampToValueAtTime((voice.to ?? voice.from) * pitch, end);
  tuned.connect(envelope);
  source.addEventListener("ended", () => envelope.disconnect());
  source.start(start);
  source.stop(end);
}

function noiseOf(context: BaseAudioContext): AudioBuffer {
  let buffer = noises.get(context);
  if (!buffer) {
    buffer = context.createBuffer(1, context.sampleRate, context.sampleRate);
    buffer.copyToChannel(
      Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
      0,
    );
    noises.set(context, buffer);
  }
  return buffer;
}
