// The language that a page is shown in.

import { byId } from "./dom.js";
import { loadSetting, saveSetting } from "./storage.js";
import { LANGUAGE_TAGS, translate } from "./translations.js";

export const chosenLanguage = () => loadSetting("language") || (navigator.language.startsWith("zh") ? "zh" : "en");
const otherLanguage = () => (chosenLanguage() === "zh" ? "en" : "zh");

// The language that a guided session begins in, as the API names it.
export function sessionLanguage() {
  if (chosenLanguage() === "en") return "english";
  const variety = loadSetting("variety") || (/^zh-(Hant-)?(HK|MO)/.test(navigator.language) ? "cantonese" : "mandarin");
  if (variety === "cantonese") return "cantonese";
  return /^zh-(TW|HK|MO|Hant)/.test(navigator.language) ? "traditional" : "simplified";
}

export function switchLanguage() {
  saveSetting("language", otherLanguage());
}

// Gives an element a text that `translatePage` will translate again.
export function withText(target, name) {
  target.dataset.text = name;
  target.textContent = translate(name, chosenLanguage(), sessionLanguage() !== "simplified");
  return target;
}

export function translatePage(title) {
  const [language, other] = [chosenLanguage(), otherLanguage()];
  document.documentElement.lang = LANGUAGE_TAGS[language];
  document.title = translate(title, language);
  for (const node of document.querySelectorAll("[data-text]")) withText(node, node.dataset.text);
  for (const node of document.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", translate(node.dataset.label, language));
  }
  Object.assign(byId("language"), { lang: LANGUAGE_TAGS[other], textContent: { en: "English", zh: "中文" }[other] });
}
