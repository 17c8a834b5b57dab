// Fetches a feature when Python first asks for it. See "Features on demand" in the architecture.
import { obtain } from "./loader-files.js";

const LONGEST_WAIT_MS = 60_000;

function fetchArchive(file) {
  const signal = AbortSignal.timeout(LONGEST_WAIT_MS);
  return obtain(file, { signal, progress() {}, broken: (error) => Promise.reject(error) });
}

// `install` gives Python a zip to import from.
export function onDemand(features, install) {
  const states = new Map();
  const scripts = {};
  let failures = 0;

  async function load(name, { archive, script }) {
    // Browsers remember a failed import by its address.
    const fresh = failures ? `?retry=${failures}` : "";
    const [response, exports] = await Promise.all([
      fetchArchive(archive),
      script && import(new URL(script + fresh, location.href).href),
    ]);
    await install(`${name}.zip`, new Uint8Array(await response.arrayBuffer()));
    scripts[name] = exports;
  }

  async function loadAndRedraw(name) {
    states.set(name, "loading");
    try {
      await load(name, features[name]);
      states.set(name, "ready");
    } catch (error) {
      console.warn(`The feature "${name}" didn't load:`, error);
      failures += 1;
      states.set(name, "failed");
    }
    globalThis.woundcard.redraw();
    // That screen has said that it failed. The next one to ask tries again.
    if (states.get(name) === "failed") states.delete(name);
  }

  function want(name) {
    if (!(name in features)) throw new Error(`pyconfig.toml has no feature "${name}".`);
    if (!states.has(name)) loadAndRedraw(name);
    return states.get(name);
  }

  return { want, scripts };
}
