/** The nudge at the start of a turn: two soft notes, and a buzz where the device can. */
import { memory } from "./memory.js";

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
  return Boolean(memory.get("muted"));
}

export function chime() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  if (isMuted() || audio?.state !== "running") return;
  for (const [place, frequency] of [659, 880].entries()) {
    const start = audio.currentTime + place * 0.11;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.12, start + 0.015);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  }
}
