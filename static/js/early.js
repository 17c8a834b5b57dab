// Shows a screen before Python starts, and holds every tap on it until it has. That is the last
// visit's screen, or for a newcomer the first screen, which is in the page already.
import "./double-taps.js";
import "./shortcuts.js";
import { hasSave, lastPlace, recall } from "./storage.js";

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
let chosen = null;

// Of the ways to start a game only one can be meant, so the latest replaces any before it.
function choose(control) {
  const at = early.taps.findIndex((tap) => tap.choice);
  if (at >= 0) [early.taps, words].forEach((list) => list.splice(at, 1));
  chosen?.classList.remove("chosen");
  (chosen = control).classList.add("chosen");
  // Someone on a slow connection is likely to reload. The page's first screen replaces this state.
  history.replaceState({ ...history.state, choice: control.dataset.choice }, "");
}

function hold(control, extra = {}) {
  const { choice, text } = control.dataset;
  if (choice) choose(control);
  early.taps.push({ ...control.dataset, ...extra });
  const name = choice || control.ariaLabel || control.firstElementChild?.textContent.trim() || control.textContent;
  words.push(text ?? ` ${extra.value ?? extra.file?.name ?? name} `);
  const pending = document.getElementById("pending") ?? document.createElement("span");
  pending.id = pending.className = "pending";
  const waiting = words.join("").replace(/\s+/g, " ").trim();
  pending.textContent = chosen ? `Opens once loaded: ${waiting}` : `Pending: ${waiting}`;
  if (!pending.isConnected) {
    const readout = document.getElementById("readout");
    if (readout) readout.replaceChildren(pending);
    else (app.querySelector(".masthead") ?? app).append(pending);
  }
  document.getElementById("announcer").textContent = pending.textContent;
}

function whileLoading(selector, act) {
  return (event) => {
    const control = event.target.closest(selector);
    if (control && root.dataset.state === "loading") act(control);
  };
}

function holdTaps(place) {
  early.place = place;
  app.addEventListener("click", whileLoading("[data-do]:not(select), [data-action]", hold));
  app.addEventListener("input", whileLoading("select", (list) => hold(list, { name: list.name, value: list.value })));
  app.addEventListener("input", whileLoading("[type=file]", (input) => hold(input, { file: input.files[0] })));
}

try {
  const paint = freshPaint();
  if (paint) {
    app.innerHTML = paint.html;
    document.title = paint.title;
    holdTaps(paint.place);
  }
} catch {
  // A damaged copy is only a slower start: Python draws the screen anyway.
}

// The first screen comes after this script in the page, so that nobody else sees it flash by.
const { firstPlace } = root.dataset;
const newcomer = firstPlace && !early.place && !location.hash && !hasSave();
root.classList.toggle("skips-first-screen", !newcomer);

function whenParsed() {
  const first = document.getElementById("first-screen");
  document.getElementById("loading-link").hidden = !location.hash;
  if (newcomer) {
    app.append(...first.childNodes);
    holdTaps(firstPlace);
    const earlier = [...app.querySelectorAll("[data-choice]")].find((each) => each.dataset.choice === history.state?.choice);
    if (earlier && !earlier.matches("input")) hold(earlier);
  }
  first.remove();
}

document.addEventListener("readystatechange", whenParsed, { once: true });
