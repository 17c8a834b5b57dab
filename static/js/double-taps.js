// A double tap is one act. For a moment after a tap, a shield covers the spot and takes the next.
//
// Python draws between the two taps, so the second would land on whatever had come under the
// finger. A control marked `data-repeats`, such as a digit, is left open while it stays there.
const SHIELD_MS = 350;
const REACH_PX = 26;

const app = document.getElementById("app");
const shield = Object.assign(document.createElement("div"), { className: "tap-shield" });
let tap = null;
let lowering = 0;

const nameOf = (control) => `${control?.dataset.action} ${control?.dataset.card} ${control?.dataset.values}`;

function lower() {
  clearTimeout(lowering);
  shield.remove();
  tap = null;
}

function raise() {
  tap.shielded = true;
  shield.style.cssText = `left:${tap.x}px;top:${tap.y}px;--reach:${REACH_PX}px`;
  // A modal dialog makes the rest of the page inert, and a shield out there would stop nothing.
  ([...app.querySelectorAll("dialog[open]")].pop() ?? document.body).append(shield);
}

function lowerSoon() {
  clearTimeout(lowering);
  lowering = setTimeout(lower, SHIELD_MS);
}

document.addEventListener(
  "click",
  (event) => {
    // A click with no detail came from the keyboard, or from a script.
    if (!event.detail) return;
    const { clientX: x, clientY: y } = event;
    if (tap?.shielded && Math.max(Math.abs(x - tap.x), Math.abs(y - tap.y)) < REACH_PX) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    lower();
    const control = event.target.closest("#app button");
    if (!control) return;
    tap = { x, y, name: nameOf(control) };
    if (!("repeats" in control.dataset)) raise();
    lowerSoon();
  },
  { capture: true },
);

shield.addEventListener("mousedown", (event) => event.preventDefault());

app.addEventListener("drawn", () => {
  if (!tap) return;
  const below = tap.shielded ? null : document.elementFromPoint(tap.x, tap.y)?.closest("button");
  if (tap.shielded || nameOf(below) !== tap.name) raise();
  // A slow tap delays the second one, so the time is counted from when the first was drawn.
  if (!tap.drawn) lowerSoon();
  tap.drawn = true;
});
