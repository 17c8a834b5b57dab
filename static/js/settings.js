// This device's own settings, which no save or link carries. They live on the root element, where
// the first script and the bridge both see them, even if storage is blocked.
import { note, recall } from "./storage.js";

const { dataset } = document.documentElement;
const chosen = () => (dataset.settings ??= recall("settings") ?? "").split(" ").filter(Boolean);

export const isSet = (name) => chosen().includes(name);

export function showSettings(within) {
  for (const box of within.querySelectorAll("[data-setting]")) {
    box.checked = isSet(box.dataset.setting);
  }
}

export function changeSetting(name, on) {
  const others = chosen().filter((each) => each !== name);
  dataset.settings = (on ? [...others, name] : others).join(" ");
  note("settings", dataset.settings);
}
