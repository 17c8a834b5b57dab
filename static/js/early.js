// Paints the last screen before Python starts, and holds every tap on it until it has.
import "./double-taps.js";
import "./shortcuts.js";
import { lastPlace, recall } from "./storage.js";

const root = document.documentElement;
const app = document.getElementById("app");
const early = (globalThis.woundcardEarly = { taps: [] });

function freshPaint() {
  const paint = JSON.parse(recall("paint"));
  const current =
    paint?.build === root.dataset.build &&
    paint.place === lastPlace() &&
    recall(paint.stamp[0]) === paint.stamp[1];
  return current && !location.hash ? paint : null;
}

const words = [];

function hold(control, extra = {}) {
  early.taps.push({ ...control.dataset, ...extra });
  const name = control.ariaLabel || control.firstElementChild?.textContent.trim() || control.textContent;
  words.push(control.dataset.text ?? ` ${extra.value ?? extra.file?.name ?? name} `);
  const pending = document.getElementById("pending") ?? document.createElement("span");
  pending.id = pending.className = "pending";
  pending.textContent = `Pending: ${words.join("").replace(/\s+/g, " ").trim()}`;
  if (!pending.isConnected) {
    const readout = document.getElementById("readout");
    if (readout) readout.replaceChildren(pending);
    else app.append(pending);
  }
  document.getElementById("announcer").textContent = pending.textContent;
}

function whileLoading(selector, act) {
  return (event) => {
    const control = event.target.closest(selector);
    if (control && root.dataset.state === "loading") act(control);
  };
}

try {
  const paint = freshPaint();
  if (paint) {
    app.innerHTML = paint.html;
    document.title = paint.title;
    early.place = paint.place;
    app.addEventListener("click", whileLoading("[data-do]:not(select), [data-action]", hold));
    app.addEventListener("input", whileLoading("select", (list) => hold(list, { name: list.name, value: list.value })));
    app.addEventListener("input", whileLoading("[type=file]", (input) => hold(input, { file: input.files[0] })));
  }
} catch {
  // A damaged copy is only a slower start: Python draws the screen anyway.
}
