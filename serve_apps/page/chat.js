// The conversation. It lives in this page's memory alone, and is gone when the page is closed.

import { call } from "./api.js";
import { byId, element } from "./elements.js";
import { recall, remember } from "./memory.js";
import { explain, releasePlan, showChoices, steering } from "./panel.js";
import { canSpeak, hush, speak } from "./speech.js";
import { TAGS, languageOf, word } from "./words.js";

// The models read only the newest part of a conversation.
const MESSAGES_SENT = 100;
// Names the resident or the room to the alert webhook, as in /?user=Room+12.
const user = new URLSearchParams(location.search).get("user") ?? undefined;
const [log, text] = [byId("log"), byId("text")];

let language = recall("language") ?? (navigator.language.startsWith("zh") ? "zh" : "en");
let models = [];
let messages = [];
let why = null;
// Messages that are shown but not yet answered, with their bubbles, and the request that holds them.
let unanswered = [];
let pending = null;

const say = (name) => word(name, language);
const aloud = () => canSpeak && recall("aloud") === "true";

function translate() {
  const other = language === "zh" ? "en" : "zh";
  document.documentElement.lang = TAGS[language];
  document.title = say("title");
  for (const each of document.querySelectorAll("[data-word]")) each.textContent = say(each.dataset.word);
  for (const each of document.querySelectorAll("[data-label]")) {
    each.setAttribute("aria-label", say(each.dataset.label));
  }
  Object.assign(byId("language"), { lang: TAGS[other], textContent: { en: "English", zh: "中文" }[other] });
  byId("aloud").setAttribute("aria-pressed", aloud());
  showChoices(models, language);
  explain(why, language);
}

// An element that says one of the page's words, in whichever language is chosen later.
function worded(target, name) {
  target.dataset.word = name;
  target.textContent = say(name);
  return target;
}

function setStatus(name, detail) {
  const status = byId("status");
  status.replaceChildren(...(name ? [worded(element("span", {}), name)] : []));
  if (detail) status.append(" ", element("small", { lang: "en" }, detail));
  status.classList.toggle("failed", name === "failed" || name === "busy");
}

function show({ role, content }, alert) {
  const bubble = element(
    "div",
    { className: `message ${role}${alert ? " alert" : ""}` },
    worded(element("span", { className: "who" }), role),
    element("p", { className: "said", lang: languageOf(content) }, content),
  );
  if (role === "assistant" && canSpeak) {
    bubble.append(worded(element("button", { type: "button", onclick: () => read(content) }), "listen"));
  }
  log.append(bubble);
  // The start of a long reply matters more than its end.
  log.scrollTop = bubble.offsetTop;
  return bubble;
}

function read(content) {
  if (!speak(content)) setStatus("noVoice");
}

// Sends what was said, if anything. It may be an emergency, so it never waits for a pending reply:
// that request is given up, and this one carries its words too.
async function converse(said, fields = {}) {
  pending?.abort();
  const controller = new AbortController();
  setPending(controller);
  setStatus("waiting");
  unanswered.push(...said.map((message) => ({ message, bubble: show(message) })));
  try {
    const sent = [...messages, ...unanswered.map(({ message }) => message)].slice(-MESSAGES_SENT);
    const request = { model: "auto", messages: sent, user, ...steering(), ...fields };
    const completion = await call("v1/chat/completions", request, say, controller);
    if (pending !== controller) return;
    const reply = { role: "assistant", content: completion.choices[0].message.content };
    messages = [...sent, reply];
    why = completion.warmline;
    setStatus(null);
    if (why.alert) {
      byId("alert").hidden = false;
      worded(byId("alert-text"), why.alert);
    }
    show(reply, why.alert);
    explain(why, language);
    releasePlan();
    if (aloud()) read(reply.content);
    if (!models.length) loadModels();
  } catch (error) {
    if (pending !== controller) return;
    for (const { bubble } of unanswered) bubble.remove();
    // The words go back into the box, before whatever has been typed since.
    text.value = [...unanswered.map(({ message }) => message.content), text.value].filter(Boolean).join("\n");
    // Trying again cannot mend these, so whoever helps needs the server's reason.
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
    models = (await call("v1/models", undefined, say)).data.filter((each) => each.warmline);
    showChoices(models, language);
  } catch {
    // Talking needs no list, and a failed send says so itself.
  }
}

byId("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  const content = text.value.trim();
  if (!content) return;
  text.value = "";
  converse([{ role: "user", content }]);
});

text.addEventListener("keydown", (event) => {
  // Safari ends a composition before the Enter that chose the characters, which has code 229.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  byId("composer").requestSubmit();
});

byId("raise").addEventListener("click", () => {
  if (pending) return;
  // Before anybody has spoken, there is no script for `auto` to go by.
  const spoken = messages.some(({ role }) => role === "user");
  const fitting = spoken ? null : models.find((each) => each.warmline.language === language);
  converse([], { theme: byId("theme").value, model: steering().model ?? fitting?.id ?? "auto" });
});

byId("restart").addEventListener("click", () => {
  if (pending) return;
  [messages, why] = [[], null];
  log.replaceChildren(byId("welcome"));
  hush();
  setStatus(null);
  explain(why, language);
  text.focus();
});

// An alert stays, through later replies and a cleared conversation, until it is answered.
byId("alert-seen").addEventListener("click", () => {
  byId("alert").hidden = true;
  text.focus();
});

byId("language").addEventListener("click", () => {
  language = language === "zh" ? "en" : "zh";
  remember("language", language);
  translate();
});

byId("aloud").addEventListener("click", () => {
  remember("aloud", String(!aloud()));
  byId("aloud").setAttribute("aria-pressed", aloud());
  hush();
});

byId("model").addEventListener("change", () => showChoices(models, language));

byId("aloud").hidden = !canSpeak;
translate();
text.focus();
loadModels();
