// Gets one of the runtime's files: from the service worker's store, or else from the host.
import { serviceWorkers } from "./loader-browser.js";
import { unpack } from "./loader-unpack.js";

// The loader swaps `fetch` for one that answers with these very downloads.
const fetch = globalThis.fetch.bind(globalThis);

class BadFile extends Error {}

// The file's bytes, over as many connections as it takes. `connection` has:
// - `signal`, which aborts the present attempt;
// - `progress(count)`, which is told of new bytes;
// - `broken(error, signal)`, which resolves when it is time to carry on, or throws to give up.
async function download({ source, size }, connection, deliver) {
  let received = 0;

  async function attempt(signal) {
    const headers = received ? { range: `bytes=${received}-` } : {};
    const response = await fetch(source, { headers, signal });
    if (!response.ok) throw new BadFile(`${source} didn't arrive (${response.status}).`);
    // A host that ignores the range starts again from the top.
    let position = response.status === 206 ? received : 0;
    const reader = response.body.getReader();
    for (let chunk; !(chunk = await reader.read()).done; ) {
      const fresh = chunk.value.subarray(received - position);
      position += chunk.value.length;
      received += fresh.length;
      if (fresh.length) deliver(fresh);
      connection.progress(fresh.length);
    }
    if (received !== size) throw new BadFile(`${source} arrived damaged.`);
  }

  while (received < size) {
    const { signal } = connection;
    await attempt(signal).catch((error) => {
      if (error instanceof BadFile) throw error;
      if (received < size) return connection.broken(error, signal);
    });
  }
}

// Resolves to a response that holds the whole file, unpacked.
export async function obtain(file, connection) {
  if (serviceWorkers()?.controller) {
    const stored = await fetch(file.path);
    if (stored.status === 200) {
      connection.progress(file.size);
      return stored;
    }
  }
  const { readable, writable } = new TransformStream();
  const writer = writable.getWriter();
  // Writes fail only when unpacking has, and that reports itself.
  const ignore = () => {};
  const arriving = download(file, connection, (bytes) => writer.write(bytes).catch(ignore));
  arriving.then(() => writer.close(), (error) => writer.abort(error)).catch(ignore);
  const unpacking = unpack(file, readable).catch(() => {
    throw new BadFile(`${file.source} arrived damaged.`);
  });
  const [, response] = await Promise.all([arriving, unpacking]);
  return response;
}
