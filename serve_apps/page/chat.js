// The conversation. It lives in this page's memory alone, and is gone when the page is closed.

import { callApi } from "./api.js";
import { byId, element } from "./dom.js";
import { loadSetting, saveSetting } from "./storage.js";
import { clearPlan, showChoices, showExplanation, steering } from "./panel.js";
import { canSpeak, speak, stopSpeaking } from "./speech.js";
import { LANGUAGE_TAGS, languageOf, translate } from "./translations.js";

// The models read only the newest part of a conversation.
const MESSAGES_SENT = 100;
// This names the resident or the room to the alert webhook, as in /?user=Room+12.
const user = new URLSearchParams(location.search).get("user") ?? undefined;
const log = byId("log");
const input = byId("text");

let language = loadSetting("language") ?? (navigator.language.startsWith("zh") ? "zh" : "en");
let models = [];
let messages = [];
let explanation = null;
// The messages that are shown but not yet answered, each with its bubble.
let unanswered = [];
// The AbortController of the request that carries those messages.
let pending = null;

const localize = (name) => translate(name, language);
const otherLanguage = () => (language === "zh" ? "en" : "zh");
const readsAloud = () => canSpeak && loadSetting("aloud") === "true";

function renderInLanguage() {
  const other = otherLanguage();
  document.documentElement.lang = LANGUAGE_TAGS[language];
  document.title = localize("title");
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = localize(node.dataset.text);
  for (const node of document.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", localize(node.dataset.label));
  }
  Object.assign(byId("language"), { lang: LANGUAGE_TAGS[other], textContent: { en: "English", zh: "中文" }[other] });
  byId("aloud").setAttribute("aria-pressed", readsAloud());
  showChoices(models, language);
  showExplanation(explanation, language);
}

// Gives an element a text that will be translated again when the language changes.
function withText(target, name) {
  target.dataset.text = name;
  target.textContent = localize(name);
  return target;
}

function setStatus(name, detail) {
  const status = byId("status");
  status.replaceChildren(...(name ? [withText(element("span", {}), name)] : []));
  if (detail) status.append(" ", element("small", { lang: "en" }, detail));
  status.classList.toggle("failed", name === "failed" || name === "busy");
}

function addBubble({ role, content }, alert) {
  const bubble = element(
    "div",
    { className: `message ${role}${alert ? " alert" : ""}` },
    withText(element("span", { className: "sender" }), role),
    element("p", { className: "content", lang: languageOf(content) }, content),
  );
  if (role === "assistant" && canSpeak) {
    bubble.append(withText(element("button", { type: "button", onclick: () => readAloud(content) }), "listen"));
  }
  log.append(bubble);
  // The start of a long reply matters more than its end.
  log.scrollTop = bubble.offsetTop;
  return bubble;
}

function readAloud(content) {
  if (!speak(content)) setStatus("noVoice");
}

// A new message may be an emergency, so it never waits for a pending reply. The pending request is
// aborted, and the new request carries its messages too.
async function send(newMessages, fields = {}) {
  pending?.abort();
  const controller = new AbortController();
  setPending(controller);
  setStatus("waiting");
  unanswered.push(...newMessages.map((message) => ({ message, bubble: addBubble(message) })));
  try {
    const sent = [...messages, ...unanswered.map(({ message }) => message)].slice(-MESSAGES_SENT);
    const request = { model: "auto", messages: sent, user, ...steering(), ...fields };
    const completion = await callApi("v1/chat/completions", request, localize, controller);
    if (pending !== controller) return;
    const reply = { role: "assistant", content: completion.choices[0].message.content };
    messages = [...sent, reply];
    explanation = completion.warmline;
    setStatus(null);
    if (explanation.alert) {
      byId("alert").hidden = false;
      withText(byId("alert-text"), explanation.alert);
    }
    addBubble(reply, explanation.alert);
    showExplanation(explanation, language);
    clearPlan();
    if (readsAloud()) readAloud(reply.content);
    if (!models.length) loadModels();
  } catch (error) {
    if (pending !== controller) return;
    for (const { bubble } of unanswered) bubble.remove();
    // The words go back into the box, before whatever has been typed since.
    input.value = [...unanswered.map(({ message }) => message.content), input.value].filter(Boolean).join("\n");
    // Sending again will not help with these statuses, so the server's reason is shown.
    const reason = [400, 403, 404, 413].includes(error.status) && error.message;
    setStatus(error.status === 429 ? "busy" : "failed", reason);
  } finally {
    if (pending === controller) {
      unanswered = [];
      setPending(null);
    }
  }
}

function setPending(controller) {
  pending = controller;
  // Unlike `disabled`, this leaves the keyboard's focus where it is.
  for (const id of ["raise", "restart"]) byId(id).setAttribute("aria-disabled", Boolean(controller));
}

async function loadModels() {
  try {
    models = (await callApi("v1/models", undefined, localize)).data.filter((model) => model.warmline);
    showChoices(models, language);
  } catch {
    // Chatting works without the list, and a failed send reports its own error.
  }
}

byId("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  const content = input.value.trim();
  if (!content) return;
  input.value = "";
  send([{ role: "user", content }]);
});

input.addEventListener("keydown", (event) => {
  // Safari ends a composition before the Enter that chose the characters, which has code 229.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  byId("composer").requestSubmit();
});

byId("raise").addEventListener("click", () => {
  if (pending) return;
  // Before anybody has spoken, there is no script for `auto` to go by.
  const spoken = messages.some(({ role }) => role === "user");
  const modelOfLanguage = spoken ? null : models.find((model) => model.warmline.language === language);
  send([], { theme: byId("theme").value, model: steering().model ?? modelOfLanguage?.id ?? "auto" });
});

byId("restart").addEventListener("click", () => {
  if (pending) return;
  [messages, explanation] = [[], null];
  log.replaceChildren(byId("welcome"));
  stopSpeaking();
  setStatus(null);
  showExplanation(explanation, language);
  input.focus();
});

// An alert stays, through later replies and a cleared conversation, until somebody dismisses it.
byId("alert-seen").addEventListener("click", () => {
  byId("alert").hidden = true;
  input.focus();
});

byId("language").addEventListener("click", () => {
  language = otherLanguage();
  saveSetting("language", language);
  renderInLanguage();
});

byId("aloud").addEventListener("click", () => {
  saveSetting("aloud", String(!readsAloud()));
  byId("aloud").setAttribute("aria-pressed", readsAloud());
  stopSpeaking();
});

byId("model").addEventListener("change", () => showChoices(models, language));

byId("aloud").hidden = !canSpeak;
renderInLanguage();
input.focus();
loadModels();
