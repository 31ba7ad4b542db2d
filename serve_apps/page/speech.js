// Reading replies aloud.

import { languageOf } from "./translations.js";

export const canSpeak = "speechSynthesis" in window;

// Browsers load their voices when first asked.
if (canSpeak) speechSynthesis.getVoices();

const CANTONESE = /^(yue|zh-(Hant-)?(HK|MO))/;

// Returns whether there was a voice. Only the device's own are used: a browser's online voices
// send the text to its maker. `sessionLanguage`, where it is known, tells Cantonese from Mandarin.
export function speak(text, sessionLanguage) {
  const language = languageOf(text);
  const tag = (voice) => voice.lang.replace("_", "-");
  const fits = (voice) =>
    sessionLanguage === "cantonese" ? CANTONESE.test(tag(voice)) : tag(voice).startsWith(language);
  const voices = speechSynthesis.getVoices().filter((voice) => voice.localService && fits(voice));
  const wanted = [...navigator.languages, "zh-CN"].filter((locale) => !sessionLanguage || !CANTONESE.test(locale));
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
