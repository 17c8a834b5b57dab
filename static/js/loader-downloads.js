// Fetches the runtime's files all at once, and shows how many bytes have come. Left alone,
// PyScript and Pyodide would ask for them one after another, and hang on a failure.

// As a share, since the page sees the bytes only after the host's compression is undone.
function showProgress(share) {
  document.getElementById("loading-progress").value = share;
  document.getElementById("loading-status").textContent =
    share < 1 ? `Loading… ${Math.floor(share * 100)}%` : "Starting…";
}

async function download(url) {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error(`${url} didn't arrive (${response?.status ?? "no answer"}).`);
  return response;
}

async function countBytes(response, size, count) {
  // What the service worker has stored is here already, and reading it twice takes time.
  if (performance.getEntriesByType("navigation")[0]?.workerStart) return count(size);
  const reader = response.clone().body.getReader();
  let missing = size;
  for (let chunk; !(chunk = await reader.read()).done; ) {
    missing -= chunk.value.length;
    count(chunk.value.length);
  }
  if (missing) throw new Error(`${response.url} arrived damaged.`);
}

// Starts every download, and lends the responses to whoever next fetches those addresses.
// Resolves when every byte is here.
export function downloadAhead(sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  const ahead = new Map();
  let received = 0;

  const counted = Object.entries(sizes).map(async ([path, size]) => {
    const response = download(path);
    ahead.set(new URL(path, location.href).href, response);
    await countBytes(await response, size, (bytes) => showProgress((received += bytes) / total));
  });

  const { fetch: ordinaryFetch } = globalThis;
  globalThis.fetch = (resource, options) => {
    const url = new URL(resource.url ?? resource, location.href).href;
    const response = ahead.get(url);
    ahead.delete(url);
    if (ahead.size === 0) globalThis.fetch = ordinaryFetch;
    return response ?? ordinaryFetch(resource, options);
  };
  return Promise.all(counted);
}
