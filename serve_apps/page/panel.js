// The carer's panel: why the last reply was given, and steering for the next.

import { byId, element } from "./dom.js";
import { translate, translateValue } from "./translations.js";

const PLANS = ["therapy", "strategy"];

// `models` holds the entries of /v1/models that are families.
export function showChoices(models, language) {
  const named = (value) => [value, translateValue(value, language)];
  const automatic = ["", translate("automatic", language)];
  fillSelect("model", [automatic, ...models.map(({ id }) => [id, id])]);
  const chosen = byId("model").value;
  const candidates = models.filter(({ id }) => !chosen || id === chosen).map((model) => model.warmline);
  const choicesOf = (pick) => [...new Set(candidates.flatMap((model) => pick(model) ?? []))].map(named);
  // Any of these models may answer, so a mode is offered only if all of them allow it.
  const allowedByAll = (mode) => candidates.every((model) => model.modes.includes(mode));
  const modes = choicesOf((model) => model.modes.filter(allowedByAll));
  fillSelect("mode", modes.length > 1 ? [automatic, ...modes] : []);
  for (const plan of PLANS) {
    const values = choicesOf((model) => model.plans[plan]);
    fillSelect(plan, values.length ? [automatic, ...values] : []);
  }
  fillSelect("theme", choicesOf((model) => model.themes));
  byId("raise").hidden = !byId("theme").length;
}

function fillSelect(id, choices) {
  const select = byId(id);
  const previous = select.value;
  select.replaceChildren(...choices.map(([value, text]) => new Option(text, value, false, value === previous)));
  select.closest("label").hidden = !choices.length;
}

// Returns the request fields that the panel sets.
export function steering() {
  const chosen = ["model", "mode", ...PLANS].map((name) => [name, byId(name).value]);
  return Object.fromEntries(chosen.filter(([, value]) => value));
}

// A therapy or a strategy holds for one reply.
export function clearPlan() {
  for (const plan of PLANS) byId(plan).value = "";
}

export function clearSteering() {
  for (const select of byId("steering").querySelectorAll("select")) select.selectedIndex = 0;
}

// Unless it stands beside the conversation, the panel takes the conversation's room.
export function closePanelIfInTheWay() {
  if (byId("panel").getBoundingClientRect().left < byId("log").getBoundingClientRect().right) byId("panel").open = false;
}

// `explanation` is a reply's `warmline` field.
export function showExplanation(explanation, language) {
  if (!explanation) {
    byId("why").replaceChildren(element("p", {}, translate("nothingYet", language)));
    return;
  }
  const fact = (name, text) => [element("dt", {}, translate(name, language)), element("dd", {}, text)];
  const facts = (labels) =>
    Object.entries(labels).flatMap(([name, value]) => (value ? fact(name, translateValue(value, language)) : []));
  const heading = (name) => element("h3", {}, translate(name, language));
  const { model, version, mode, alert } = explanation;
  const modelFact = fact("model", version ? `${model}/${version}` : model);
  const parts = [element("dl", {}, ...modelFact, ...facts({ mode, alert }))];
  for (const name of ["heard", "plan"]) {
    if (explanation[name]) parts.push(heading(name), element("dl", {}, ...facts(explanation[name])));
  }
  if (explanation.knowledge) parts.push(heading("knowledge"), relationList(explanation.knowledge, language));
  byId("why").replaceChildren(...parts);
}

function relationList({ inferences = {}, eliminated = [], selected }, language) {
  const others = Object.keys(inferences).filter((name) => name !== selected && !eliminated.includes(name));
  const items = [...eliminated, ...others, ...(selected ? [selected] : [])].map((name) => {
    const status = eliminated.includes(name) ? "eliminated" : "selected";
    return element(
      "li",
      { className: status },
      element("b", {}, `${translateValue(name, language)} (${name})`),
      ` ${translate(status, language)}`,
      element("p", { lang: "en" }, (inferences[name] ?? []).join("; ")),
    );
  });
  return element("ol", {}, ...items);
}
