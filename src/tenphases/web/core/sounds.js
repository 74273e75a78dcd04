/**
 * The table's sound effects. They are quiet, synthesized with Web Audio, and share one mute switch.
 */
import { own } from "../phone/own.js";

/** Each tune's notes in hertz, the seconds between its notes, and its volume. */
const TUNES = {
  turn: { notes: [659, 880], step: 0.11, loudness: 0.12 },
  opening: { notes: [523, 659, 784], step: 0.07, loudness: 0.06 },
  out: { notes: [523, 659, 784, 1047, 1319], step: 0.09, loudness: 0.08 },
};
const CARD_SECONDS = 0.07;

/** @type {AudioContext | null} */
let audio = null;

// Browsers start audio only from a tap, and iOS stops it again on every lock.
for (const name of ["click", "keydown"]) {
  addEventListener(name, () => {
    if (isMuted()) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

export function isMuted() {
  return Boolean(own.get("muted"));
}

/**
 * @param {(audio: AudioContext) => AudioScheduledSourceNode} make
 * @param {{delay: number, seconds: number, loudness: number, band?: number}} shape
 */
function play(make, { delay, seconds, loudness, band }) {
  if (isMuted() || audio?.state !== "running") return;
  const start = audio.currentTime + delay;
  const source = make(audio);
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0, start);
  volume.gain.linearRampToValueAtTime(loudness, start + 0.012);
  volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  const filter = band && new BiquadFilterNode(audio, { type: "bandpass", frequency: band });
  (filter ? source.connect(filter) : source).connect(volume).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

/** @param {keyof typeof TUNES} name */
export function playTune(name) {
  const { notes, step, loudness } = TUNES[name];
  for (const [place, frequency] of notes.entries()) {
    const shape = { delay: place * step, seconds: 0.35, loudness };
    play((audio) => new OscillatorNode(audio, { frequency }), shape);
  }
}

/**
 * Play the sound of `count` cards sliding over the table.
 * @param {number} count
 */
export function playCards(count) {
  const noise = (/** @type {AudioContext} */ audio) => {
    const buffer = audio.createBuffer(1, audio.sampleRate * CARD_SECONDS, audio.sampleRate);
    const samples = buffer.getChannelData(0);
    for (const place of samples.keys()) samples[place] = Math.random() * 2 - 1;
    return new AudioBufferSourceNode(audio, { buffer });
  };
  for (let place = 0; place < count; place++)
    play(noise, { delay: place * 0.04, seconds: CARD_SECONDS, loudness: 0.14, band: 2400 });
}
