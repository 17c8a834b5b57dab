// This device's own settings, which no save or link carries.
import { note, recall } from "./storage.js";

const root = document.documentElement;
const settings = new Set((recall("settings") ?? "").split(" ").filter(Boolean));
let wakeLock = null;

root.classList.toggle("can-wake", "wakeLock" in navigator);
root.classList.toggle("can-share", "share" in navigator);

export const isSet = (name) => settings.has(name);

export function showSettings(within) {
  for (const box of within.querySelectorAll("[data-setting]")) box.checked = isSet(box.dataset.setting);
}

export function changeSetting(name, on) {
  settings[on ? "add" : "delete"](name);
  note("settings", [...settings].join(" "));
  keepAwake();
}

// The browser lets go of the lock whenever the page is hidden.
async function keepAwake() {
  await wakeLock?.release();
  wakeLock = null;
  if (isSet("wake") && !document.hidden) {
    wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
  }
}

document.addEventListener("visibilitychange", keepAwake);
keepAwake();
