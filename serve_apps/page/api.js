// Calling the API, and asking for its key when the server wants one.

import { byId } from "./dom.js";
import { loadSetting, saveSetting } from "./storage.js";

const TIMEOUT_MS = 90_000;
let keyPrompt = null;

class ApiError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

// `localize` translates the key dialog's text. Aborting `controller` cancels the call.
export async function callApi(path, body, localize, controller = new AbortController()) {
  for (;;) {
    const timer = setTimeout(() => controller.abort(), TIMEOUT_MS);
    const key = loadSetting("key");
    const response = await fetch(path, {
      method: body ? "POST" : "GET",
      headers: { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) },
      body: body && JSON.stringify(body),
      signal: controller.signal,
    });
    if (response.ok) return response.json();
    if (response.status === 401) {
      // The timeout must not run while a person looks for the key.
      clearTimeout(timer);
      keyPrompt ??= askForKey(localize(key ? "keyWrong" : "keyHelp")).finally(() => (keyPrompt = null));
      if (await keyPrompt) continue;
    }
    const failure = await response.json().catch(() => null);
    throw new ApiError(response.status, failure?.error?.message ?? "");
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
      const saved = dialog.returnValue === "saved";
      if (saved) saveSetting("key", byId("key").value.trim());
      byId("key").value = "";
      resolve(saved);
    };
  });
}
