// The carers' page: the alerts that are waiting, and the last few that were acknowledged.

import { sound } from "./alarm.js";
import { callApi } from "./api.js";
import { byId, element } from "./dom.js";
import { chosenLanguage, switchLanguage, translatePage } from "./language.js";
import { LANGUAGE_TAGS, translate, translateValue } from "./translations.js";

const TIMEOUT_MS = 6000;
const HISTORY = 10;
const ALERT_PITCHES = [880, 1175, 880, 1175];
const LOST_PITCHES = [440, 330];

let waiting = [];
let history = [];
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

function card({ id, user, alert, time, repeats, acknowledged }) {
  const when = format(time, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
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

// A card that has not changed is left alone, so that it keeps the focus and is not read out again.
function showCards(list, alerts) {
  const keyOf = ({ id, repeats }) => `${id} ${repeats} ${chosenLanguage()}`;
  const keys = new Set(alerts.map(keyOf));
  for (const shown of [...list.children]) if (!keys.has(shown.key)) shown.remove();
  alerts.forEach((alert, index) => {
    const shown = list.children[index] ?? null;
    if (shown?.key !== keyOf(alert)) list.insertBefore(Object.assign(card(alert), { key: keyOf(alert) }), shown);
  });
  while (list.children.length > alerts.length) list.lastChild.remove();
}

function render() {
  const lost = !byId("lost").hidden;
  waiting = waiting.filter(({ id }) => !acknowledgedHere.has(id));
  showCards(byId("waiting"), waiting);
  showCards(byId("acknowledged"), history);
  byId("history").hidden = !history.length;
  // Without the server, nobody knows that all is quiet.
  byId("quiet").hidden = lost || byId("checked").hidden || waiting.length > 0;
  document.title = `${lost ? "⚠ " : ""}${waiting.length ? `(${waiting.length}) ` : ""}${localize("careTitle")}`;
}

new Worker("page/ticker.js").onmessage = () => {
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
