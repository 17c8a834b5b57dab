// Starts Python. pyconfig.toml names this module as the interpreter, so PyScript imports it too,
// and is handed a Pyodide that has been booting in the meantime.
import { browserWillDo } from "./loader-browser.js";
import { downloadAhead } from "./loader-downloads.js";
import { onDemand } from "./loader-features.js";

const runtime = JSON.parse(document.getElementById("runtime").textContent);
const address = (path) => new URL(path, location.href).href;
const LONGEST_WAIT_FOR_PAINT_MS = 200;
let interpreter;

export const loadPyodide = () => interpreter;

function fail(error) {
  console.error(error);
  dispatchEvent(new CustomEvent("woundcard:failed", { detail: error?.message ?? String(error) }));
}

// Pyodide only warns when its WebAssembly won't start, and then waits for ever.
function guardWebAssembly() {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (source, imports) => {
    WebAssembly.instantiateStreaming = instantiateStreaming;
    try {
      return await instantiateStreaming(source, imports);
    } catch (error) {
      fail(error);
      throw error;
    }
  };
}

async function bootPyodide(scripts) {
  guardWebAssembly();
  const [stock, emscripten] = await Promise.all(scripts);
  return stock.loadPyodide({
    createPyodideModule: emscripten.default,
    indexURL: address(runtime.pyodide),
    stdLibURL: address(runtime.library),
    lockFileContents: runtime.lock,
    packageBaseUrl: address("."),
  });
}

// PyScript reports an exception in main.py only by writing it to stderr.
function mainHasRun(pyscript) {
  const startUp = (run) => run.interpreter.pyimport("sitecustomize");
  return new Promise((resolve, reject) => {
    pyscript.then(({ hooks }) => {
      // No worker runs here, and this hook alone would need the policy to allow eval.
      hooks.worker.onBeforeRunAsync.clear();
      hooks.main.onReady.add(({ io }) => (io.stderr = reject));
      // By now PyScript has put the app where pyconfig.toml says.
      hooks.main.onBeforeRun.add((run) => startUp(run).import_from("app.zip"));
      hooks.main.onAfterRun.add((run) => resolve(startUp(run).finish_starting()));
    }, reject);
  });
}

// The first screen, or a card painted from the last visit, is drawn before anything heavy starts.
function afterPaint() {
  if (document.hidden || !document.getElementById("app").hasChildNodes()) return undefined;
  return new Promise((resolve) => {
    // The frame still has to be drawn after its callback, which compiling Python would hold up.
    new PerformanceObserver(resolve).observe({ type: "paint", buffered: true });
    setTimeout(resolve, LONGEST_WAIT_FOR_PAINT_MS);
  });
}

async function installArchive(name, bytes) {
  const pyodide = await interpreter;
  pyodide.FS.writeFile(name, bytes);
  pyodide.pyimport("sitecustomize").import_from(name);
}

// Plain HTTP has no service worker to keep the WebAssembly unpacked, and unpacking it on every
// visit would cost more than it saved on the first.
function filesToDownload() {
  const { downloads, plainWasm } = runtime;
  if (isSecureContext) return downloads;
  return downloads.map((file) => (file.path === plainWasm.path ? plainWasm : file));
}

async function start() {
  await afterPaint();
  if (!browserWillDo()) throw new Error("WebAssembly, toWellFormed() or :has() is missing.");
  globalThis.woundcardFeatures = onDemand(runtime.features, installArchive);
  // Python calls the bridge as soon as it starts, so the bridge loads with Pyodide's own scripts.
  const paths = [`${runtime.pyodide}pyodide.mjs`, `${runtime.pyodide}pyodide.asm.mjs`];
  const scripts = [...paths, runtime.bridge].map((path) => import(address(path)));
  const pyscript = import(address(runtime.pyscript));
  const downloads = downloadAhead(filesToDownload(), [...scripts, pyscript]);
  // Not sooner: Pyodide would start without a library that failed to arrive.
  interpreter = downloads.then(() => bootPyodide(scripts));
  await Promise.all([interpreter, mainHasRun(pyscript)]);
  dispatchEvent(new Event("woundcard:started"));
}

// PyScript's own failures, and those of the app's first screen, reach nobody else.
addEventListener("unhandledrejection", (event) => {
  if (!["loading", "stalled"].includes(document.documentElement.dataset.state)) return;
  event.preventDefault();
  fail(event.reason);
});
start().catch(fail);
