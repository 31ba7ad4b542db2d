// A guided session: the tiles to choose one, its progress, picture and likely answers, and silence.

import { byId, element } from "./dom.js";
import { sessionLanguage, withText } from "./language.js";
import { canSpeak } from "./speech.js";
import { SESSION_TAGS } from "./translations.js";

const SILENCE_MS = 60_000;
// A second tap this soon is a tremor, and must not answer a question that nobody has read.
const DOUBLE_TAP_MS = 700;

let lastTap = -Infinity;
let silenceTimer = null;
let onSilence = null;

function button(className, action, ...children) {
  const onclick = () => {
    if (performance.now() - lastTap < DOUBLE_TAP_MS) return;
    lastTap = performance.now();
    // The button is about to go, and the focus must not go with it.
    byId("log").focus();
    action();
  };
  return element("button", { type: "button", className, onclick }, ...children);
}

// `activities` holds the entries of /v1/activities. A home's own may not be in every language.
export function showTiles(activities, begin) {
  const language = sessionLanguage();
  const tiles = activities.flatMap(({ id, languages }) => {
    if (!languages[language]) return [];
    const { title, picture } = languages[language];
    const cover = picture ? element("img", { src: picture.url, alt: "" }) : "";
    return button("tile", () => begin(id, language, title), cover, title);
  });
  byId("tiles").lang = SESSION_TAGS[language];
  byId("tiles").replaceChildren(...tiles);
  byId("chooser").hidden = !tiles.length;
  byId("varieties").hidden = language === "english";
  for (const choice of byId("varieties").children) {
    choice.setAttribute("aria-pressed", (choice.value === "cantonese") === (language === "cantonese"));
  }
}

// `session` is a reply's `warmline.activity`, or undefined in free chat.
export function showSession(session, activities, answer, leave) {
  document.body.classList.toggle("session", Boolean(session));
  byId("picture").hidden = !session?.picture;
  byId("answers").hidden = !session?.answers.length && !session?.finished;
  // The box's label is hidden in a session.
  byId("text").placeholder = session ? byId("text").labels[0].textContent : "";
  if (!session) return;
  const { id, step, steps, finished, language, answers, picture } = session;
  const lang = SESSION_TAGS[language];
  const title = activities.find((activity) => activity.id === id)?.languages[language]?.title;
  Object.assign(byId("session-title"), { lang, textContent: title ?? "" });
  byId("step").textContent = `${step} / ${steps}`;
  Object.assign(byId("progress").querySelector("progress"), { max: steps, value: step });
  if (picture) Object.assign(byId("picture"), { lang, src: picture.url, alt: picture.description });
  const buttons = answers.map((label) => Object.assign(button("", () => answer(label), label), { lang }));
  byId("answers").replaceChildren(...(finished ? [withText(button("primary", leave), "another")] : buttons));
}

// Someone who is writing, being read to or looking at another page is not silent.
export function listenForSilence(action) {
  stopListening();
  onSilence = action;
  silenceTimer = setTimeout(() => {
    const isBusy = byId("text").value.trim() || (canSpeak && speechSynthesis.speaking) || document.hidden;
    if (isBusy) listenForSilence(action);
    else action();
  }, SILENCE_MS);
}

export function stopListening() {
  clearTimeout(silenceTimer);
  onSilence = null;
}

for (const name of ["pointerdown", "keydown", "input"]) {
  document.addEventListener(name, () => onSilence && listenForSilence(onSilence));
}
