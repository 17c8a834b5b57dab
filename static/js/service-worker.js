// Keeps one whole release, for use without a network.
//
// The build defines RELEASE: its name, its page, and the source and integrity of each other file.
// The page travels in this script, so no cache on the way can pair it with another release's files.
// Files under assets/ are named by their content, so releases share one cache and never collide.
// What travels compressed is stored unpacked, so that a return visit has nothing to unpack.
import { PREFIX } from "./keys.js";
import { unpack } from "./loader-unpack.js";

const { build, page, files } = RELEASE;
const CACHE = `${PREFIX}files`;
const { scope } = registration;
const release = new Map(
  Object.entries(files).map(([path, file]) => [scope + path, { path, ...file }]),
);
const namedByContent = (url) => url.startsWith(`${scope}assets/`);
const stored = (url) => caches.match(url, { cacheName: CACHE, ignoreVary: true });

async function store(cache, url) {
  if (namedByContent(url) && (await stored(url))) return;
  const file = release.get(url);
  const { path, source, integrity } = file;
  // The HTTP cache usually holds what the page has just loaded, but it may hold an older file.
  const response = await fetch(source, { integrity }).catch(() =>
    fetch(source, { integrity, cache: "reload" }),
  );
  // Some hosts redirect page.html to page, and a browser won't navigate to a stored redirect.
  const direct = response.redirected ? new Response(response.body, response) : response;
  await cache.put(url, source === path ? direct : await unpack(file, direct.body));
}

async function storeRelease() {
  const cache = await caches.open(CACHE);
  await Promise.all([...release.keys()].map((url) => store(cache, url)));
}

async function dropOldReleases() {
  const windows = await clients.matchAll({ includeUncontrolled: true });
  // One tab is about to reload. Any other may run an old release, and still need its files.
  if (windows.filter(({ url }) => url.startsWith(scope)).length > 1) return;
  const cache = await caches.open(CACHE);
  for (const { url } of await cache.keys()) {
    if (registration.installing || registration.waiting) return;
    if (!release.has(url)) await cache.delete(url);
  }
}

// Another site on the same origin may have emptied every cache. The page's first script can
// report any other loss, but without it the host's present page is the only safe one.
async function storedPage(event) {
  const first = [...release.keys()].find((url) => url.startsWith(`${scope}assets/first-`));
  if (await stored(first)) {
    return new Response(page, { headers: { "content-type": "text/html; charset=utf-8" } });
  }
  event.waitUntil(storeRelease().catch(() => {}));
  return fetch(event.request.url, { cache: "no-cache", redirect: "manual" });
}

async function storedFile(url, request) {
  const response = await stored(url);
  if (response) return response;
  // "No content" sends the page to the compressed copy, which it fetches with a progress bar.
  return /\.(wasm|zip)$/.test(url) ? new Response(null, { status: 204 }) : fetch(request);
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
  const url = request.url.split(/[?#]/)[0].replace(/\/$/, "/index.html");
  if (url === `${scope}index.html`) {
    event.respondWith(storedPage(event));
  } else if (release.has(url) || namedByContent(url)) {
    event.respondWith(storedFile(url, request));
  }
});
