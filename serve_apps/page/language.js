// The language that a page is shown in.

import { byId } from "./dom.js";
import { loadSetting, saveSetting } from "./storage.js";
import { LANGUAGE_TAGS, translate } from "./translations.js";

export const chosenLanguage = () => loadSetting("language") || (navigator.language.startsWith("zh") ? "zh" : "en");
const otherLanguage = () => (chosenLanguage() === "zh" ? "en" : "zh");

export function switchLanguage() {
  saveSetting("language", otherLanguage());
}

// Gives an element a text that `translatePage` will translate again.
export function withText(target, name) {
  target.dataset.text = name;
  target.textContent = translate(name, chosenLanguage());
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
