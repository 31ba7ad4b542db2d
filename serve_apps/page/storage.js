// This device stores the keys, three preferences, how to call a carer and an open alert's kind.
// It never stores a conversation.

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
