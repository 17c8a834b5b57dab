// Keeping the save safe: the browser's promise, room to write, and a guard against closing.
import { archive, isArchiving, savesSoFar } from "./mirror.js";
import { storage } from "./storage.js";

const LULL_MS = 1000;
const SAVES_BETWEEN_PROBES = 20;
// In characters. It is more than the taps between two probes can add, with the copy of the screen.
const HEADROOM = 200_000;

const root = document.documentElement;
let asked = false;
let lull = 0;
let probedAt = -Infinity;

// Firefox asks the player, who may never answer. Until they do, nothing is promised.
export async function askToPersist(report) {
  if (asked) return;
  asked = true;
  const already = await navigator.storage?.persisted?.().catch(() => false);
  const answer = already || navigator.storage?.persist?.().catch(() => false);
  const atOnce = await Promise.race([answer, new Promise((resolve) => setTimeout(resolve, 200))]);
  report(Boolean(atOnce));
  if (!atOnce && (await answer)) report(true);
}

// No browser says how much room localStorage has left, so a trial write finds out when idle.
export function watchRoom(makeRoom) {
  const saves = savesSoFar();
  clearTimeout(lull);
  if (!saves || saves - probedAt < SAVES_BETWEEN_PROBES || !archive.works()) return;
  lull = setTimeout(() => {
    probedAt = saves;
    try {
      storage.write("probe", "x".repeat(HEADROOM));
      storage.remove("probe");
    } catch {
      makeRoom();
    }
  }, LULL_MS);
}

function warn(event) {
  if (!root.hasAttribute("data-unsaved") && !isArchiving()) return;
  event.preventDefault();
  // Chrome before 119 looks only at this.
  event.returnValue = true;
}

// The listener is there only when needed, as it keeps Firefox from restoring the page quickly.
export function guardClosing(unsaved) {
  root.toggleAttribute("data-unsaved", unsaved);
  (unsaved || isArchiving() ? addEventListener : removeEventListener)("beforeunload", warn);
}

// Only Apple's browsers have `standalone`. There a tab and a home-screen app have separate storage.
export function noteHomeScreen() {
  root.classList.toggle("can-install", navigator.standalone === false && navigator.maxTouchPoints > 0);
  root.classList.toggle("can-carry-over", navigator.standalone === true);
}
