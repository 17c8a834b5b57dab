// localStorage under this site's prefix. Any call may throw: Python turns that into a notice.
import { PREFIX } from "./keys.js";

export const storage = {
  read: (key) => localStorage.getItem(PREFIX + key),
  write: (key, text) => localStorage.setItem(PREFIX + key, text),
  remove: (key) => localStorage.removeItem(PREFIX + key),
  names: () =>
    JSON.stringify(
      Object.keys(localStorage)
        .filter((key) => key.startsWith(PREFIX))
        .map((key) => key.slice(PREFIX.length)),
    ),
};

// For conveniences, such as the last screen, whose loss costs nothing.
export function recall(key) {
  try {
    return storage.read(key);
  } catch {
    return null;
  }
}

export function hasSave() {
  try {
    return Object.keys(localStorage).some((key) => key.startsWith(`${PREFIX}head`));
  } catch {
    return false;
  }
}

export function note(key, text) {
  try {
    if (text) storage.write(key, text);
    else storage.remove(key);
  } catch {
    // Storage is full or blocked.
  }
}

// A reload returns to this tab's own place, and a new tab to the latest of any.
export const lastPlace = () => history.state?.place ?? recall("place") ?? "";
