// The carers' page: the alerts that are waiting, the last few that were acknowledged, and who did which session.

import { sound } from "./alarm.js";
import { callApi } from "./api.js";
import { byId, element } from "./dom.js";
import { chosenLanguage, sessionLanguage, switchLanguage, translatePage } from "./language.js";
import { LANGUAGE_TAGS, translate, translateValue } from "./translations.js";

const TIMEOUT_MS = 6000;
const HISTORY = 10;
const SESSIONS = 50;
const WHEN = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };
const ALERT_PITCHES = [880, 1175, 880, 1175];
const LOST_PITCHES = [440, 330];

let waiting = [];
let history = [];
let sessions = [];
let refreshing = false;
// The alerts that were acknowledged here. A list that was already on its way may still hold them.
const acknowledgedHere = new Set();

const localize = (name) => translate(name, chosenLanguage());
const call = (path, body) => callApi(path, localize, { body, keyName: "carerKey", timeout: TIMEOUT_MS });
const format = (time, options) => new Date(time).toLocaleString(LANGUAGE_TAGS[chosenLanguage()], options);

async function refresh() {
  if (refreshing) return;
  refreshing = true;
  try {
    waiting = (await call("v1/alerts?acknowledged=false&limit=1000")).data;
    history = (await call(`v1/alerts?acknowledged=true&limit=${HISTORY}`)).data;
    sessions = (await call(`v1/sessions?limit=${SESSIONS}`)).data;
    byId("lost").hidden = true;
    byId("checked").hidden = false;
    byId("checked").lastElementChild.textContent = format(Date.now(), { timeStyle: "medium" });
  } catch (error) {
    byId("lost").hidden = false;
    byId("reason").textContent = error.status ? error.message : "";
  } finally {
    refreshing = false;
  }
  render();
}

async function acknowledge(id, failure) {
  try {
    history.unshift(await call(`v1/alerts/${id}/acknowledge`, {}));
    acknowledgedHere.add(id);
    render();
  } catch {
    failure.textContent = localize("notAcknowledged");
  }
}

function alertCard({ id, user, alert, time, repeats, acknowledged }) {
  const when = format(time, WHEN);
  const failure = element("p", { className: "failure" });
  const button = { type: "button", className: "primary", onclick: () => acknowledge(id, failure) };
  return element(
    "li",
    {},
    element("b", { className: "user" }, user ?? localize("noName")),
    element("p", { className: "kind" }, translateValue(alert, chosenLanguage())),
    element("p", { className: "when" }, when, repeats ? ` · ${localize("timesSaid")} ${repeats + 1}` : ""),
    ...(acknowledged ? [] : [element("button", button, localize("acknowledge")), failure]),
  );
}

function sessionCard({ user, activity, titles, language, time, step, steps, finished }) {
  const reached = `${localize(finished ? "stoppedAt" : "reached")} ${step} / ${steps}`;
  return element(
    "li",
    {},
    element("b", { className: "user" }, user ?? localize("noName")),
    element("p", {}, titles[sessionLanguage()] ?? titles[language] ?? activity),
    element("p", { className: "when" }, format(time, WHEN), " · ", step === steps ? localize("completed") : reached),
  );
}

// A card that has not changed is left alone, so that it keeps the focus and is not read out again.
function showCards(list, records, card) {
  const keyOf = (record) => JSON.stringify([record, chosenLanguage()]);
  const keys = new Set(records.map(keyOf));
  for (const shown of [...list.children]) if (!keys.has(shown.key)) shown.remove();
  records.forEach((record, index) => {
    const shown = list.children[index] ?? null;
    if (shown?.key !== keyOf(record)) list.insertBefore(Object.assign(card(record), { key: keyOf(record) }), shown);
  });
  while (list.children.length > records.length) list.lastChild.remove();
}

function render() {
  const lost = !byId("lost").hidden;
  waiting = waiting.filter(({ id }) => !acknowledgedHere.has(id));
  showCards(byId("waiting"), waiting, alertCard);
  showCards(byId("acknowledged"), history, alertCard);
  showCards(byId("sessions"), sessions, sessionCard);
  byId("attendance").hidden = !sessions.length;
  byId("history").hidden = !history.length;
  // Without the server, nobody knows that all is quiet.
  byId("quiet").hidden = lost || byId("checked").hidden || waiting.length > 0;
  document.title = `${lost ? "⚠ " : ""}${waiting.length ? `(${waiting.length}) ` : ""}${localize("careTitle")}`;
}

const ticker = new Worker("page/ticker.js");
// Without its ticks the page would show "all quiet" for ever.
ticker.onerror = () => setInterval(ticker.onmessage, 3000);
ticker.onmessage = () => {
  if (waiting.length) sound(ALERT_PITCHES);
  else if (!byId("lost").hidden || byId("key-dialog").open) sound(LOST_PITCHES);
  refresh();
};

byId("language").addEventListener("click", () => {
  switchLanguage();
  translatePage("careTitle");
  render();
});

translatePage("careTitle");
refresh();
