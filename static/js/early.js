// Paints the last screen before Python starts, and holds the dock's taps until it has.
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

function hold(control, value) {
  const tap = { ...control.dataset, name: control.name, value };
  early.taps.push({ ...tap, label: tap.digit ?? (control.ariaLabel || control.textContent.trim()) });
  const words = early.taps.map(({ digit, label, value }) => digit ?? ` ${value ?? label} `);
  const pending = document.createElement("span");
  pending.className = "pending";
  pending.textContent = `Pending: ${words.join("").replace(/ +/g, " ").trim()}`;
  document.getElementById("readout").replaceChildren(pending);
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
    early.head = paint.stamp[1];
    early.mode = document.getElementById("dock")?.dataset.mode;
    app.addEventListener("click", whileLoading("#dock button", hold));
    app.addEventListener("input", whileLoading("#dock select", (list) => hold(list, list.value)));
  }
} catch {
  // A damaged copy is only a slower start: Python draws the screen anyway.
}
