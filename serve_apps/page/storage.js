// This device stores the key and two preferences, and never a conversation.

const inMemory = new Map();

export function loadSetting(name) {
  try {
    return inMemory.get(name) ?? localStorage.getItem(`warmline.${name}`);
  } catch {
    return null;
  }
}

export function saveSetting(name, value) {
  inMemory.set(name, value);
  try {
    localStorage.setItem(`warmline.${name}`, value);
  } catch {
    // If the browser blocks storage, the value lasts until the page is closed.
  }
}
