// The carer's panel: why the last reply was given, and steering for the next.

import { byId, element } from "./elements.js";
import { valueName, word } from "./words.js";

const PLANS = ["therapy", "strategy"];

// `models` holds the entries of /v1/models that are families.
export function showChoices(models, language) {
  const named = (value) => [value, valueName(value, language)];
  const automatic = ["", word("automatic", language)];
  fill("model", [automatic, ...models.map(({ id }) => [id, id])]);
  const chosen = byId("model").value;
  const offers = models.filter(({ id }) => !chosen || id === chosen).map((each) => each.warmline);
  const offered = (pick) => [...new Set(offers.flatMap((offer) => pick(offer) ?? []))].map(named);
  // Any of these models may answer, so a mode is offered only if all of them allow it.
  const modes = offered((offer) => offer.modes.filter((mode) => offers.every((each) => each.modes.includes(mode))));
  fill("mode", modes.length > 1 ? [automatic, ...modes] : []);
  for (const plan of PLANS) {
    const values = offered((offer) => offer.plans[plan]);
    fill(plan, values.length ? [automatic, ...values] : []);
  }
  fill("theme", offered((offer) => offer.themes));
  byId("raise").hidden = !byId("theme").length;
}

function fill(id, choices) {
  const select = byId(id);
  const before = select.value;
  select.replaceChildren(...choices.map(([value, text]) => new Option(text, value, false, value === before)));
  select.closest("label").hidden = !choices.length;
}

// The request fields that the panel sets.
export function steering() {
  const chosen = ["model", "mode", ...PLANS].map((name) => [name, byId(name).value]);
  return Object.fromEntries(chosen.filter(([, value]) => value));
}

// A therapy or a strategy holds for one reply.
export function releasePlan() {
  for (const plan of PLANS) byId(plan).value = "";
}

// `why` is a reply's `warmline` field.
export function explain(why, language) {
  if (!why) {
    byId("why").replaceChildren(element("p", {}, word("nothingYet", language)));
    return;
  }
  const fact = (name, text) => [element("dt", {}, word(name, language)), element("dd", {}, text)];
  const facts = (labels) =>
    Object.entries(labels).flatMap(([name, value]) => (value ? fact(name, valueName(value, language)) : []));
  const heading = (name) => element("h3", {}, word(name, language));
  const model = fact("model", why.version ? `${why.model}/${why.version}` : why.model);
  const parts = [element("dl", {}, ...model, ...facts({ mode: why.mode, alert: why.alert }))];
  for (const name of ["heard", "plan"]) {
    if (why[name]) parts.push(heading(name), element("dl", {}, ...facts(why[name])));
  }
  if (why.knowledge) parts.push(heading("knowledge"), relations(why.knowledge, language));
  byId("why").replaceChildren(...parts);
}

function relations({ inferences = {}, eliminated = [], selected }, language) {
  const others = Object.keys(inferences).filter((name) => name !== selected && !eliminated.includes(name));
  const items = [...eliminated, ...others, ...(selected ? [selected] : [])].map((name) => {
    const fate = eliminated.includes(name) ? "eliminated" : "selected";
    return element(
      "li",
      { className: fate },
      element("b", {}, `${valueName(name, language)} (${name})`),
      ` ${word(fate, language)}`,
      element("p", { lang: "en" }, (inferences[name] ?? []).join("; ")),
    );
  });
  return element("ol", {}, ...items);
}
