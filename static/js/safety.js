// What the browser promises about the save, and a guard against closing on play that isn't in it.
import { isArchiving } from "./mirror.js";

const root = document.documentElement;
let asked = false;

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
