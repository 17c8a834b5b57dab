// Keeps one whole release, for use without a network.
//
// The build defines RELEASE: its name, its page, and the integrity of each other file. The page
// travels in this script, so no cache on the way can pair it with another release's files. Files
// under assets/ are named by their content, so releases share one cache and never collide.
import { PREFIX } from "./keys.js";

const { build, page, files } = RELEASE;
const CACHE = `${PREFIX}files`;
const { scope } = registration;
const integrities = new Map(Object.entries(files).map(([path, hash]) => [scope + path, hash]));
const namedByContent = (url) => url.startsWith(`${scope}assets/`);
const stored = (url) => caches.match(url, { cacheName: CACHE, ignoreVary: true });

async function store(cache, url) {
  if (namedByContent(url) && (await stored(url))) return;
  const integrity = integrities.get(url);
  // The HTTP cache usually holds what the page has just loaded, but it may hold an older file.
  const response = await fetch(url, { integrity }).catch(() =>
    fetch(url, { integrity, cache: "reload" }),
  );
  await cache.put(url, response);
}

async function storeRelease() {
  const cache = await caches.open(CACHE);
  await Promise.all([...integrities.keys()].map((url) => store(cache, url)));
}

async function dropOldReleases() {
  const windows = await clients.matchAll({ includeUncontrolled: true });
  // One tab is about to reload. Any other may run an old release, and still need its files.
  if (windows.filter(({ url }) => url.startsWith(scope)).length > 1) return;
  const cache = await caches.open(CACHE);
  for (const { url } of await cache.keys()) {
    if (registration.installing || registration.waiting) return;
    if (!integrities.has(url)) await cache.delete(url);
  }
}

// Another site on the same origin may have emptied every cache. The page's first script can
// report any other loss, but without it the host's present page is the only safe one.
async function storedPage(event) {
  const first = [...integrities.keys()].find((url) => url.startsWith(`${scope}assets/first-`));
  if (await stored(first)) {
    return new Response(page, { headers: { "content-type": "text/html; charset=utf-8" } });
  }
  event.waitUntil(storeRelease().catch(() => {}));
  return fetch(event.request.url, { cache: "no-cache", redirect: "manual" });
}

addEventListener("install", (event) => event.waitUntil(storeRelease()));

addEventListener("activate", (event) => {
  event.waitUntil(dropOldReleases().then(() => clients.claim()));
});

addEventListener("message", ({ data, ports }) => {
  if (data === "build") ports[0].postMessage(build);
  if (data === "activate") skipWaiting();
});

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const [url] = request.url.split(/[?#]/);
  if (url === scope || url === `${scope}index.html`) {
    event.respondWith(storedPage(event));
  } else if (integrities.has(url) || namedByContent(url)) {
    event.respondWith(stored(url).then((response) => response ?? fetch(request)));
  }
});
