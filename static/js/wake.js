// Keeps the screen awake, if that is set. The browser lets go whenever the page is hidden.
import { isSet } from "./settings.js";

let holding = Promise.resolve();

// Each change waits for the one before, or a lock still on its way would never be released.
export function keepAwake() {
  holding = holding
    .then((lock) => lock?.release())
    .then(() => (isSet("wake") && !document.hidden ? navigator.wakeLock?.request("screen") : null))
    .catch(() => null);
}

// Safari grants the first lock only after a tap, and any browser may take one back.
async function retry() {
  const lock = await holding;
  if (!lock || lock.released) keepAwake();
}

addEventListener("click", () => isSet("wake") && retry(), { capture: true });
