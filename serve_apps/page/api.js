// Calling the API, and asking for its key when the server wants one.

import { byId } from "./elements.js";
import { recall, remember } from "./memory.js";

const PATIENCE_MS = 90_000;
let asking = null;

export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

// Aborting `controller` gives the call up.
export async function call(path, body, say, controller = new AbortController()) {
  for (;;) {
    const patience = setTimeout(() => controller.abort(), PATIENCE_MS);
    const key = recall("key");
    const response = await fetch(path, {
      method: body ? "POST" : "GET",
      headers: { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) },
      body: body && JSON.stringify(body),
      signal: controller.signal,
    });
    if (response.ok) return response.json();
    if (response.status === 401) {
      // Finding the key may take a person any time.
      clearTimeout(patience);
      asking ??= askForKey(say(key ? "keyWrong" : "keyHelp")).finally(() => (asking = null));
      if (await asking) continue;
    }
    const failure = await response.json().catch(() => null);
    throw new Refusal(response.status, failure?.error?.message ?? "");
  }
}

// Resolves to whether a key was given.
function askForKey(help) {
  const dialog = byId("key-dialog");
  byId("key-help").textContent = help;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      const given = dialog.returnValue === "saved";
      if (given) remember("key", byId("key").value.trim());
      byId("key").value = "";
      resolve(given);
    };
  });
}
