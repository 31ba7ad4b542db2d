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

// `localize` translates the key dialog's text. Aborting `controller` cancels the call. `keyName` is
// the setting that holds the key.
export async function callApi(path, localize, options = {}) {
  const { body, controller = new AbortController(), keyName = "key", timeout = TIMEOUT_MS } = options;
  for (;;) {
    const timer = setTimeout(() => controller.abort(), timeout);
    const key = loadSetting(keyName);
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
      keyPrompt ??= askForKey(keyName, localize(key ? "keyWrong" : "keyHelp")).finally(() => (keyPrompt = null));
      if (await keyPrompt) continue;
    }
    const failure = await response.json().catch(() => null);
    throw new ApiError(response.status, failure?.error?.message ?? "");
  }
}

// Resolves to whether a key was given.
function askForKey(keyName, help) {
  const dialog = byId("key-dialog");
  byId("key-help").textContent = help;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      const saved = dialog.returnValue === "saved";
      if (saved) saveSetting(keyName, byId("key").value.trim());
      byId("key").value = "";
      resolve(saved);
    };
  });
}
