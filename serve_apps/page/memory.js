// What this device remembers: the key and two preferences, and never a conversation.

const held = new Map();

export function recall(name) {
  try {
    return held.get(name) ?? localStorage.getItem(`warmline.${name}`);
  } catch {
    return null;
  }
}

export function remember(name, value) {
  held.set(name, value);
  try {
    localStorage.setItem(`warmline.${name}`, value);
  } catch {
    // A browser that blocks storage remembers until the page is closed.
  }
}
