// The bridge: events go to Python as JSON, and frames come back. It holds no rule.
import { listen } from "./controls.js";
import { announce, draw, drawProgress } from "./draw.js";
import { readFile, run } from "./browser-effects.js";
import { PREFIX } from "./keys.js";
import { archive, copyNow, loadWanted, mirroredStorage, startMirror } from "./mirror.js";
import { askToPersist, guardClosing, noteHomeScreen, watchRoom } from "./safety.js";
import { lastPlace, note } from "./storage.js";
import { follow, onBack } from "./history.js";
import { keepAwake } from "./wake.js";
import { asWriter, holdWhileInSight, isWaiting, isWriter, keepWhileSaving, useHead } from "./writer.js";

const root = document.documentElement;
const early = globalThis.woundcardEarly;
const PAINT_DELAY_MS = 150;

let python;
let latest = null;
let thinking = 0;
let continuing = 0;
let painting = 0;
let following = 0;
let loading = null;

function show(reply) {
  const split = reply.indexOf("\n");
  const frame = JSON.parse(reply.slice(0, split));
  const html = reply.slice(split + 1);
  if (html && frame.overlay) {
    drawProgress(html);
  } else if (html) {
    draw(html);
    follow(frame);
    document.title = frame.title;
    // At once, since a tab that is closed or killed may get no chance to say where it was.
    const moved = latest && frame.place !== latest.place;
    if (moved && frame.saved && !frame.holdsLink) note("place", frame.place);
    latest = { ...frame, html };
    useHead(frame.headKey);
    clearTimeout(painting);
    painting = setTimeout(keepPaint, PAINT_DELAY_MS);
  }
  if (frame.spoken) announce(frame.spoken);
  frame.browserEffects.forEach(run);
  // The first screen scrolls, and the control that was used may be far below its message.
  if (html && frame.spoken) document.getElementById("message")?.scrollIntoView({ block: "nearest" });
  if (frame.saved) askToPersist((granted) => look({ action: "persistence", granted }));
  guardClosing(frame.unsaved);
  keepWhileSaving(frame.saving);
  watchRoom(() => isWriter() && look({ action: "make-room" }));
  clearTimeout(thinking);
  root.toggleAttribute("data-thinking", frame.thinking || frame.running);
  // Odds start once this frame is on the screen, and each slice lets any tap go first.
  if (frame.thinking) thinking = setTimeout(() => show(python.think()), html ? 20 : 0);
  clearTimeout(continuing);
  if (frame.loading) loadThen(frame.running ? () => send({ action: "continue" }) : redraw);
  else if (frame.running) continuing = setTimeout(() => send({ action: "continue" }));
  return frame;
}

// Python needs history that is only in IndexedDB. It holds any further events until that is here.
function loadThen(goOn) {
  loading ??= loadWanted().then(() => {
    loading = null;
    goOn();
  });
}

// For the next visit's early paint. It waits for a lull, so that it adds nothing to a tap.
function keepPaint() {
  if (!latest?.saved || latest.holdsLink || !painting || !isWriter()) return;
  painting = 0;
  const { stamp, place, title, html } = latest;
  note("place", place);
  if (stamp) note("paint", JSON.stringify({ build: root.dataset.build, stamp, place, title, html }));
}

// For an event that can't change the save, and so needn't take over from another tab.
function look(event) {
  return show(python.dispatch(JSON.stringify(event)));
}

function send(event) {
  if (event.do === "draft" && !isWaiting()) look(event);
  else asWriter(() => look(event));
}

// Taps made before Python was ready belong to the painted screen, and land in their order.
async function landEarlyTaps() {
  const { taps, place } = early;
  const sameScreen = latest.place === place;
  const reasons = [];
  while (taps.length) {
    const { file, ...tap } = taps.shift();
    const event = file ? { action: "file", ...(await readFile(file)) } : tap;
    const reason = sameScreen ? look(event).refusal : "The card had changed.";
    if (reason) reasons.push(reason);
  }
  if (reasons.length) look({ action: "taps-dropped", count: reasons.length, reason: reasons[0] });
}

function openLink({ newURL }) {
  // A redraw that came just before this event has tidied the link out of the address.
  const { hash } = new URL(newURL);
  if (hash) look({ action: "link", text: hash });
}

function redraw() {
  look({ action: "redraw" });
}

async function connect(dispatch, think) {
  await recovered;
  python = { dispatch, think };
  look({ action: "start", place: early.place ?? lastPlace(), link: location.hash });
  while (loading) await loading;
  if (early.taps.length) await new Promise((done) => asWriter(() => done(landEarlyTaps())));
  listen(send);
  onBack((action) => look({ action }));
  addEventListener("hashchange", openLink);
  addEventListener("beforeprint", () => look({ action: "before-print" }));
  addEventListener("afterprint", () => look({ action: "after-print" }));
  addEventListener("pagehide", putAway);
  addEventListener("pagehide", copyNow);
  addEventListener("storage", ({ key }) => {
    if (key !== null && !key.startsWith(`${PREFIX}head`)) return;
    // However many changes come, they cost one redraw a frame, and none while out of sight.
    cancelAnimationFrame(following);
    following = requestAnimationFrame(redraw);
  });
  root.dataset.state = "ready";
}

// A phone may drop a tab that is out of sight, with notes half typed in it.
function putAway() {
  if (python && latest?.dialog && isWriter()) look({ action: "hidden" });
  keepPaint();
}

function followSight() {
  if (document.hidden) putAway();
  else if (python) redraw();
  copyNow();
  holdWhileInSight();
  keepAwake();
}

root.classList.toggle("can-wake", "wakeLock" in navigator);
root.classList.toggle("can-share", "share" in navigator);
noteHomeScreen();
const recovered = startMirror(() => python && redraw());
document.addEventListener("visibilitychange", followSight);
followSight();
// Python would swallow a rejected promise, and the loader must hear of a failed first screen.
globalThis.woundcard = { storage: mirroredStorage, archive, redraw, look, send, connect: (...calls) => void connect(...calls) };
