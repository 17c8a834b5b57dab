// Morphs a frame into the page, and keeps focus, dialogs and announcements in step with it.
import { Idiomorph } from "idiomorph";
import { showSettings } from "./settings.js";

const app = document.getElementById("app");
const announcer = document.getElementById("announcer");
const UPRIGHT = matchMedia("(min-height: 480px)");
let opener = null;

const callbacks = {
  // A row carries a stamp of its own HTML, so an unchanged one is passed over.
  beforeNodeMorphed: (old, fresh) => !old.dataset?.stamp || old.dataset.stamp !== fresh.dataset.stamp,
  // What is open is the browser's business: dialogs through showModal, and details by a tap.
  // So is whether a button has copied its text.
  beforeAttributeUpdated: (name) => name !== "open" && name !== "data-done",
};

const inSight = (element) => element?.isConnected && element.getClientRects().length > 0;
const firstInSight = (selector) => [...app.querySelectorAll(selector)].find(inSight);

// A change in the pool, the state or the waiting roll is brought into sight.
const poolOfCard = () => app.querySelector(".hand .headline")?.dataset.pool;
const topOfCard = () =>
  `${app.querySelector(".hand .headline")?.dataset.standing} ${app.querySelector("#prompt")?.dataset.turn}`;

// A button such as Next round must stay under the finger. So just after a tap on one, a change
// to the pool alone scrolls nothing.
const REPEAT_MS = 2000;
let repeatedAt = -Infinity;
app.addEventListener("click", ({ target, timeStamp }) => {
  repeatedAt = target.closest(".scroller [data-repeats]") ? timeStamp : -Infinity;
}, { capture: true });

// So is the row of whoever acts, and the chosen row when the dock comes up over it.
const chosenRow = () => app.querySelector("#rows [aria-current]");
const placeInList = () => `${app.querySelector("#rows")?.dataset.turn} ${chosenRow()?.dataset.card}`;

// And on a seat's strip of turns, whoever acts or else the card that is open.
const chipInStrip = () => app.querySelector("#turn-strip .now") ?? app.querySelector("#turn-strip [aria-pressed='true']");
const placeInStrip = () => `${chipInStrip()?.querySelector("b").textContent} ${app.querySelector(".card")?.id}`;

export function draw(html) {
  const focused = document.activeElement;
  const before = {
    dialog: app.querySelector("dialog"),
    top: topOfCard(),
    pool: poolOfCard(),
    place: placeInList(),
    strip: placeInStrip(),
    error: app.querySelector("[aria-invalid]"),
  };
  Idiomorph.morph(app, html, { morphStyle: "innerHTML", callbacks });
  showSettings(app);

  const dialog = app.querySelector("dialog");
  if (dialog && !dialog.open) {
    if (!before.dialog) opener = focused;
    dialog.showModal();
    const first = dialog.querySelector(".field input");
    (first?.closest(".text") && !first.value ? first : dialog.querySelector("h2")).focus();
  } else if (!dialog && before.dialog && inSight(opener) && !opener.disabled) {
    opener.focus({ preventScroll: true });
  }

  const error = app.querySelector("[aria-invalid]");
  if (error && error !== before.error) {
    error.closest("details")?.setAttribute("open", "");
    error.focus();
  }
  const repeating = performance.now() - repeatedAt < REPEAT_MS;
  if (topOfCard() !== before.top || (poolOfCard() !== before.pool && !repeating)) {
    app.querySelector(".hand .scroller")?.scrollTo(0, 0);
    // A phone may not hold both the pools and the roll's answers, which matter more.
    if (UPRIGHT.matches) app.querySelector("#prompt .offers:not(.many)")?.scrollIntoView({ block: "nearest" });
  }
  if (placeInList() !== before.place) {
    (chosenRow() ?? app.querySelector("#rows .acting"))?.scrollIntoView({ block: "nearest" });
  }
  if (placeInStrip() !== before.strip) chipInStrip()?.scrollIntoView({ block: "nearest", inline: "nearest" });
  const lostFocus = focused !== document.body && (!focused.isConnected || focused.disabled);
  if (lostFocus && [document.body, focused].includes(document.activeElement)) {
    (dialog?.querySelector("h2") ?? firstInSight(".card [tabindex='-1']") ?? firstInSight("h1"))?.focus({
      preventScroll: true,
    });
  }
  app.dispatchEvent(new Event("drawn"));
}

// The progress of a long command, over a screen that stays as it is until the command is done.
export function drawProgress(html) {
  const shown = document.getElementById("dialog-progress");
  if (shown) {
    Idiomorph.morph(shown, html.trim(), { callbacks });
  } else {
    app.insertAdjacentHTML("beforeend", html);
    app.lastElementChild.showModal();
  }
}

export function announce(text) {
  // A modal dialog makes the rest of the page inert, and so silent.
  const home = app.querySelector("dialog[open] [data-announcer]") ?? announcer;
  const sentence = document.createElement("p");
  sentence.textContent = text;
  // Whoever reads the page afterwards must not find older news there.
  announcer.replaceChildren();
  home.replaceChildren(sentence);
}
