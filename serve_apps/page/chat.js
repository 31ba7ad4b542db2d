// The conversation. It lives in this page's memory alone, and is gone when the page is closed.

import { callApi } from "./api.js";
import { byId, element } from "./dom.js";
import { callAdvice, loadContact, showBanner } from "./emergency.js";
import { chosenLanguage, switchLanguage, translatePage, withText } from "./language.js";
import { showNewest } from "./layout.js";
import { listenForSilence, showSession, showTiles, stopListening } from "./session.js";
import { loadSetting, saveSetting } from "./storage.js";
import { clearPlan, clearSteering, closePanelIfInTheWay, showChoices, showExplanation, steering } from "./panel.js";
import { canSpeak, speak, stopSpeaking } from "./speech.js";
import { languageOf, SESSION_TAGS, translate } from "./translations.js";

// The models read only the newest part of a conversation.
const MESSAGES_SENT = 100;
const SLOW_MS = 10_000;
// This names the resident or the room in an alert, as in /?user=Room+12.
const user = new URLSearchParams(location.search).get("user") ?? undefined;
const log = byId("log");
const input = byId("text");

// This tells the server that a message which is sent again is the same alert, and not a second one.
let conversation = newId();
let models = [];
let activities = [];
let messages = [];
let explanation = null;
// The messages that are shown but not yet answered, each with its bubble.
let unanswered = [];
// The AbortController of the request that carries those messages.
let pending = null;

const localize = (name) => translate(name, chosenLanguage());
// Where the guided session stands, if there is one.
const session = () => explanation?.activity;
// A session is read aloud unless that has been turned off.
const readsAloud = () => canSpeak && (loadSetting("aloud") || String(Boolean(session()))) === "true";

function newId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

function render() {
  translatePage("title");
  byId("key-call").textContent = callAdvice(chosenLanguage());
  showChoices(models, chosenLanguage());
  showTiles(activities, begin);
  showLastReply();
}

function showLastReply() {
  byId("aloud").setAttribute("aria-pressed", readsAloud());
  showExplanation(explanation, chosenLanguage());
  showSession(session(), activities, answer, leave);
}

function setStatus(name) {
  byId("status").replaceChildren(...(name ? [withText(element("span", {}), name)] : []));
  byId("status").classList.remove("failed");
}

// The words may have been an emergency, so this says how to call a carer, in their language.
function showTrouble(name, words, detail) {
  const lang = words ? languageOf(words) : chosenLanguage();
  byId("status").replaceChildren(
    element("span", { lang }, translate(name, lang)),
    detail ? element("small", { lang: "en" }, ` ${detail}`) : "",
    element("span", { lang, className: "call" }, callAdvice(lang)),
  );
  byId("status").classList.add("failed");
}

function addBubble({ role, content }, { emergency, activity } = {}) {
  const language = (emergency ?? activity)?.language;
  const bubble = element(
    "div",
    { className: `message ${role}${emergency ? " alert" : ""}` },
    withText(element("span", { className: "sender" }), role),
    element("p", { className: "content", lang: SESSION_TAGS[language] ?? languageOf(content) }, content),
  );
  if (role === "assistant" && canSpeak) {
    const onclick = () => speak(content, activity && language) || setStatus("noVoice");
    bubble.append(withText(element("button", { type: "button", onclick }), "listen"));
  }
  log.append(bubble);
  showNewest();
  return bubble;
}

// Only someone who asked for a voice is told that there is none.
function readAloud(content) {
  const language = session() && (explanation.emergency ?? session()).language;
  if (!speak(content, language) && loadSetting("aloud")) setStatus("noVoice");
}

function begin(activity, language, title) {
  // Safari lets a page speak only once it has done so in a tap.
  if (canSpeak && loadSetting("aloud") !== "false") speak(title, language);
  send([], inSession(activity, language));
}

function inSession(activity, language) {
  return { activity, language, time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone };
}

function answer(content) {
  if (!unanswered.length) send([{ role: "user", content }]);
}

function leave() {
  pending?.abort();
  setPending(null);
  [messages, unanswered, explanation, conversation] = [[], [], null, newId()];
  log.replaceChildren(byId("welcome"));
  stopListening();
  stopSpeaking();
  setStatus(null);
  render();
}

// A new message may be an emergency, so it never waits for a pending reply. The pending request is
// aborted, and the new request carries its messages too.
async function send(newMessages, fields = {}) {
  pending?.abort();
  stopListening();
  const controller = new AbortController();
  setPending(controller);
  setStatus("waiting");
  unanswered.push(...newMessages.map((message) => ({ message, bubble: addBubble(message) })));
  const words = unanswered.map(({ message }) => message.content).join("\n");
  const slow = setTimeout(() => showTrouble("waiting", words), SLOW_MS);
  try {
    const sent = [...messages, ...unanswered.map(({ message }) => message)].slice(-MESSAGES_SENT);
    // A carer who raises a theme ends the session.
    const ongoing = session() && !fields.theme && inSession(session().id, session().language);
    const request = { model: "auto", messages: sent, user, conversation, ...steering(), ...ongoing, ...fields };
    const completion = await callApi("v1/chat/completions", localize, { body: request, controller });
    if (pending !== controller) return;
    const reply = { role: "assistant", content: completion.choices[0].message.content };
    messages = [...sent, reply];
    explanation = completion.warmline;
    setStatus(null);
    if (explanation.alert) showBanner(explanation.emergency);
    if (explanation.emergency || fields.theme || fields.activity) closePanelIfInTheWay();
    showLastReply();
    addBubble(reply, explanation);
    clearPlan();
    if (readsAloud()) readAloud(reply.content);
    if (session()?.answers.length) listenForSilence(() => send([]));
    if (!models.length) loadModels();
  } catch (error) {
    if (pending !== controller) return;
    for (const { bubble } of unanswered) bubble.remove();
    // The words go back into the box, before whatever has been typed since. A button's are still on it.
    const typed = session()?.answers.includes(words) ? "" : words;
    input.value = [typed, input.value].filter(Boolean).join("\n");
    // Sending again will not help with these statuses, so the server's reason is shown.
    const reason = [400, 403, 404, 413].includes(error.status) && error.message;
    const failure = typed ? "failed" : "notSent";
    showTrouble(error.status === 429 ? "busy" : failure, words, reason);
  } finally {
    clearTimeout(slow);
    if (pending === controller) {
      unanswered = [];
      setPending(null);
    }
  }
}

function setPending(controller) {
  pending = controller;
  // Unlike `disabled`, this leaves the keyboard's focus where it is.
  byId("raise").setAttribute("aria-disabled", Boolean(controller));
}

async function loadModels() {
  try {
    models = (await callApi("v1/models", localize)).data.filter((model) => model.warmline);
    await loadContact(localize);
    activities = (await callApi("v1/activities", localize)).data;
    render();
  } catch {
    // Chatting works without the lists, and a failed send reports its own error.
  }
}

byId("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  const content = input.value.trim();
  if (!content) return;
  input.value = "";
  send([{ role: "user", content }]);
});

// The box keeps the focus, so that the keyboard and the layout do not move under the finger.
byId("send").addEventListener("mousedown", (event) => event.preventDefault());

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
  const modelOfLanguage = spoken ? null : models.find((model) => model.warmline.language === chosenLanguage());
  send([], { theme: byId("theme").value, model: steering().model ?? modelOfLanguage?.id ?? "auto" });
});

// This readies the page for the next person. Only an alert's banner stays.
byId("restart").addEventListener("click", () => {
  input.value = "";
  for (const name of ["aloud", "language", "variety"]) saveSetting(name, "");
  clearSteering();
  leave();
  closePanelIfInTheWay();
  input.focus();
});

byId("leave").addEventListener("click", leave);

for (const button of byId("varieties").children) {
  button.addEventListener("click", () => {
    saveSetting("variety", button.value);
    render();
  });
}

byId("language").addEventListener("click", () => {
  switchLanguage();
  render();
});

byId("aloud").addEventListener("click", () => {
  saveSetting("aloud", String(!readsAloud()));
  byId("aloud").setAttribute("aria-pressed", readsAloud());
  stopSpeaking();
});

byId("model").addEventListener("change", () => showChoices(models, chosenLanguage()));

byId("aloud").hidden = !canSpeak;
render();
input.focus();
loadModels();
