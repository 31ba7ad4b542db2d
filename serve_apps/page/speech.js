// Reading replies aloud.

import { languageOf } from "./translations.js";

export const canSpeak = "speechSynthesis" in window;

// Browsers load their voices when first asked.
if (canSpeak) speechSynthesis.getVoices();

// Returns whether there was a voice. Only the device's own are used: a browser's online voices
// send the text to its maker.
export function speak(text) {
  const language = languageOf(text);
  const tag = (voice) => voice.lang.replace("_", "-");
  const voices = speechSynthesis.getVoices().filter((v) => v.localService && tag(v).startsWith(language));
  const wanted = [...navigator.languages, "zh-CN"];
  const voice = wanted.map((locale) => voices.find((v) => tag(v) === locale)).find(Boolean) ?? voices[0];
  stopSpeaking();
  if (!voice) return false;
  const utterance = new SpeechSynthesisUtterance(text);
  speechSynthesis.speak(Object.assign(utterance, { voice, lang: voice.lang, rate: 0.9 }));
  return true;
}

export function stopSpeaking() {
  if (canSpeak) speechSynthesis.cancel();
}
