// Fetches the runtime's files all at once, shows how many bytes have come, and says when they stop.
// Left alone, PyScript and Pyodide would ask for them one after another, and hang on a failure.
import { obtain } from "./loader-files.js";

const LONGEST_SILENCE_MS = 15_000;

const tell = (name, detail) => dispatchEvent(new CustomEvent(`woundcard:${name}`, { detail }));

function showProgress(share) {
  document.getElementById("loading-progress").value = share;
  document.getElementById("loading-status").textContent =
    share < 1 ? `Loading… ${Math.floor(share * 100)}%` : "Starting…";
}

// What every download of a start-up shares. See loader-files.js for its part in them.
class Connection {
  #attempts = new AbortController();
  #received = 0;
  #isBroken = false;
  #total;
  #silence;

  constructor(total) {
    this.#total = total;
    this.#listen();
  }

  get signal() {
    return this.#attempts.signal;
  }

  progress(count) {
    showProgress((this.#received += count) / this.#total);
    if (!this.#isBroken) this.#listen();
  }

  async broken(error, signal) {
    if (signal.aborted) return;
    this.#isBroken = true;
    this.#stall(error.message);
    await new Promise((resolve) => signal.addEventListener("abort", resolve));
  }

  close() {
    clearTimeout(this.#silence);
    tell("resumed");
  }

  #listen() {
    this.close();
    const cause = `Nothing has arrived for ${LONGEST_SILENCE_MS / 1000} seconds.`;
    this.#silence = setTimeout(() => this.#stall(cause), LONGEST_SILENCE_MS);
  }

  #stall(cause) {
    // If these files are all here, a script is stuck, and only a reload asks for that again.
    tell("stalled", { cause, resume: this.#received < this.#total ? this.#resume : undefined });
  }

  #resume = () => {
    const stuck = this.#attempts;
    this.#attempts = new AbortController();
    this.#isBroken = false;
    this.#listen();
    stuck.abort();
  };
}

// Starts every download, and lends the responses to whoever next fetches those addresses.
// Resolves when they are all here, and so are `scripts`, which the browser is fetching itself.
export async function downloadAhead(files, scripts) {
  const connection = new Connection(files.reduce((sum, { size }) => sum + size, 0));
  const address = (path) => new URL(path, location.href).href;
  const ahead = new Map(files.map((file) => [address(file.path), obtain(file, connection)]));

  const { fetch: ordinaryFetch } = globalThis;
  globalThis.fetch = (resource, options) => {
    const url = address(resource.url ?? resource);
    const response = ahead.get(url);
    ahead.delete(url);
    if (ahead.size === 0) globalThis.fetch = ordinaryFetch;
    return response ?? ordinaryFetch(resource, options);
  };
  await Promise.all([...ahead.values(), ...scripts]);
  connection.close();
}
