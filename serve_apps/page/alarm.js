// The carers' alarm. A browser allows sound only once the page has been touched.

import { byId } from "./dom.js";

const BEEP_SECONDS = 0.25;
const audio = new AudioContext();

// `pitches` are in hertz.
export function sound(pitches) {
  if (audio.state !== "running") return;
  pitches.forEach((frequency, index) => {
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const start = audio.currentTime + index * BEEP_SECONDS;
    tone.connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.8 * BEEP_SECONDS);
  });
}

// A phone whose screen is off runs no page. Browsers offer this lock only on HTTPS and localhost.
function keepAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}

audio.onstatechange = () => (byId("sound").hidden = audio.state === "running");
audio.onstatechange();
document.addEventListener("click", () => audio.resume());
// The beep lets a carer check the volume.
byId("sound").addEventListener("click", () => audio.resume().then(() => sound([660])));
document.addEventListener("visibilitychange", keepAwake);
keepAwake();
