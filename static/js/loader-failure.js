// When Python can't start: a plain message, a retry, and the saved data as a file.
import { browserWillDo } from "./loader-browser.js";
import { PREFIX } from "./keys.js";
import { reloadIntoNewest } from "./loader-updates.js";

const root = document.documentElement;
const element = (name) => document.getElementById(`loading-${name}`);

function savedData() {
  const storage = {};
  try {
    for (const key of Object.keys(localStorage).sort()) {
      if (key.startsWith(PREFIX) && !/^(paint$|private:)/.test(key.slice(PREFIX.length))) {
        storage[key.slice(PREFIX.length)] = localStorage.getItem(key);
      }
    }
  } catch {
    // Storage is blocked, so there is nothing in it to rescue.
  }
  return storage;
}

function downloadRescueFile() {
  // Every release reads version 1, and each key's text carries its own version.
  const text = JSON.stringify({ woundcard: 1, storage: savedData() });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = "woundcard-rescue.json";
  link.click();
}

// `trouble` chooses the words: index.html has them, under data-trouble.
function show(trouble, cause, retry) {
  if (root.dataset.state === "failed") return;
  root.dataset.state = trouble === "stalled" ? "stalled" : "failed";
  for (const words of document.querySelectorAll("[data-trouble]")) {
    words.hidden = !words.dataset.trouble.includes(trouble);
  }
  element("cause").textContent = cause;
  element("rescue").hidden = Object.keys(savedData()).length === 0;
  element("rescue").onclick = downloadRescueFile;
  element("retry").onclick = retry;
  element("failure").hidden = false;
}

function showFailure(cause) {
  show(browserWillDo() ? "broken" : "old-browser", cause, reloadIntoNewest);
}

addEventListener("woundcard:failed", ({ detail }) => showFailure(detail));
addEventListener("woundcard:stalled", ({ detail }) => {
  show("stalled", detail.cause, detail.resume ?? reloadIntoNewest);
});
addEventListener("woundcard:resumed", () => {
  if (root.dataset.state !== "stalled") return;
  root.dataset.state = "loading";
  element("failure").hidden = true;
});
addEventListener(
  "error",
  ({ target, filename, message }) => {
    // The loader reports every failure but its own.
    const loader = document.querySelector("script[type=module]");
    if (target === loader) showFailure(`${loader.src} didn't arrive.`);
    else if (filename === loader?.src && root.dataset.state === "loading") showFailure(message);
  },
  { capture: true },
);
