// Fetches the runtime's files all at once, and shows how many bytes have come. Left alone,
// PyScript and Pyodide would ask for them one after another, and hang on a failure.

const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

function showProgress(received, total) {
  const status =
    received < total ? `Loading ${megabytes(received)} of ${megabytes(total)} MB` : "Starting…";
  document.getElementById("loading-progress").value = received / total;
  document.getElementById("loading-status").textContent = status;
}

async function download(url) {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error(`${url} didn't arrive (${response?.status ?? "no answer"}).`);
  return response;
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
    const reader = (await response).clone().body.getReader();
    let missing = size;
    for (let chunk; !(chunk = await reader.read()).done; ) {
      missing -= chunk.value.length;
      showProgress((received += chunk.value.length), total);
    }
    if (missing) throw new Error(`${path} arrived damaged.`);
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
