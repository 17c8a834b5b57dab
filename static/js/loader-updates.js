// Installs the service worker, and offers a new release. Only a tap ever reloads the page.
import { serviceWorkers } from "./loader-browser.js";

const BUILD = document.documentElement.dataset.build;
const offer = document.getElementById("update");
const workers = serviceWorkers();

function showOffer(shown) {
  offer.hidden = !shown;
  document.documentElement.classList.toggle("offers-update", shown);
}

// getRegistration() may answer with that of another site, further up the same origin.
async function ownRegistration() {
  const registration = await workers?.getRegistration();
  return registration?.scope === new URL(".", location.href).href ? registration : undefined;
}

function buildOf(worker) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("build", [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

function leaves(worker, ...states) {
  return new Promise((resolve) => {
    const check = () => states.includes(worker?.state) || resolve();
    worker?.addEventListener("statechange", check);
    check();
  });
}

// Resolves once the newest release is stored whole, or can't be had.
async function fetchNewest(registration) {
  if (navigator.onLine) await registration.update().catch(() => {});
  await leaves(registration.installing, "parsed", "installing");
}

async function offerIfNewer(registration) {
  await leaves(registration.installing, "parsed", "installing");
  const newest = registration.waiting ?? registration.active;
  if (!newest) return;
  if ((await buildOf(newest)) !== BUILD) showOffer(true);
  // After a forced reload this page is the new release already.
  else registration.waiting?.postMessage("activate");
}

async function reloadAfter(prepare) {
  try {
    const registration = await ownRegistration();
    if (registration) {
      await prepare?.(registration);
      const { waiting } = registration;
      waiting?.postMessage("activate");
      await leaves(waiting, "installed", "activating");
    }
  } finally {
    location.reload();
  }
}

// If this release can't start, Retry takes the newest, which may have mended it.
export const reloadIntoNewest = () => reloadAfter(fetchNewest);

// This asks its own question about unsaved play, as an iPhone gives no warning before a page
// unloads.
function update() {
  const root = document.documentElement;
  const warning = "Some of what you entered isn't saved, and updating now would lose it. Update anyway?";
  if (root.hasAttribute("data-unsaved") && !confirm(warning)) return;
  root.removeAttribute("data-unsaved");
  reloadAfter();
}

export async function watchForUpdates() {
  const registration = await ownRegistration()
    .then((own) => own ?? workers?.register("service-worker.js", { updateViaCache: "none" }))
    .catch(() => undefined);
  // Without a service worker the page still works, online.
  if (!registration) return;

  document.getElementById("update-now").addEventListener("click", update);
  document.getElementById("update-later").addEventListener("click", () => showOffer(false));
  registration.addEventListener("updatefound", () => offerIfNewer(registration));
  // An installed page can stay open for weeks.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) fetchNewest(registration);
  });
  await fetchNewest(registration);
  await offerIfNewer(registration);
}
