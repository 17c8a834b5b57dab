// Starts Python. pyconfig.toml names this module as the interpreter, so PyScript imports it too,
// and is handed a Pyodide that has been booting in the meantime.
import { downloadAhead } from "./loader-downloads.js";

const runtime = JSON.parse(document.getElementById("runtime").textContent);
const address = (path) => new URL(path, location.href).href;
const LONGEST_WAIT_FOR_PAINT_MS = 200;
let interpreter;

export const loadPyodide = () => interpreter;

function fail(error) {
  console.error(error);
  dispatchEvent(new CustomEvent("woundcard:failed", { detail: error?.message ?? String(error) }));
}

// Pyodide only warns when its WebAssembly won't start, and then waits for ever. It also insists on
// a content type that not every host sends.
function guardWebAssembly() {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (source, imports) => {
    WebAssembly.instantiateStreaming = instantiateStreaming;
    try {
      const response = await source;
      return await (response.headers.get("content-type") === "application/wasm"
        ? instantiateStreaming(response, imports)
        : WebAssembly.instantiate(await response.arrayBuffer(), imports));
    } catch (error) {
      fail(error);
      throw error;
    }
  };
}

async function bootPyodide() {
  guardWebAssembly();
  const [stock, emscripten] = await Promise.all([
    import(address(`${runtime.pyodide}pyodide.mjs`)),
    import(address(`${runtime.pyodide}pyodide.asm.mjs`)),
  ]);
  return stock.loadPyodide({
    createPyodideModule: emscripten.default,
    indexURL: address(runtime.pyodide),
    stdLibURL: address(runtime.library),
    lockFileContents: runtime.lock,
    packageBaseUrl: address("."),
  });
}

// PyScript reports an exception in main.py only by writing it to stderr.
function mainHasRun() {
  const startUp = (run) => run.interpreter.pyimport("sitecustomize");
  return new Promise((resolve, reject) => {
    import(address(runtime.pyscript)).then(({ hooks }) => {
      // No worker runs here, and this hook alone would need the policy to allow eval.
      hooks.worker.onBeforeRunAsync.clear();
      hooks.main.onReady.add(({ io }) => (io.stderr = reject));
      // By now PyScript has put the app where pyconfig.toml says.
      hooks.main.onBeforeRun.add((run) => startUp(run).import_from("app.zip"));
      hooks.main.onAfterRun.add((run) => resolve(startUp(run).finish_starting()));
    }, reject);
  });
}

// A card painted from the last visit goes on screen before anything heavy starts.
function afterPaint() {
  if (document.hidden || !document.getElementById("app").hasChildNodes()) return undefined;
  return new Promise((resolve) => {
    // The frame still has to be drawn after its callback, which compiling Python would hold up.
    new PerformanceObserver(resolve).observe({ type: "paint", buffered: true });
    setTimeout(resolve, LONGEST_WAIT_FOR_PAINT_MS);
  });
}

async function start() {
  await afterPaint();
  const downloads = downloadAhead(runtime.sizes);
  // Python calls the bridge as soon as it starts.
  interpreter = Promise.all([bootPyodide(), import(address(runtime.bridge))]).then(
    ([pyodide]) => pyodide,
  );
  await Promise.all([downloads, interpreter, mainHasRun()]);
  dispatchEvent(new Event("woundcard:started"));
}

// PyScript's own failures, and those of the app's first screen, reach nobody else.
addEventListener("unhandledrejection", (event) => {
  if (document.documentElement.dataset.state !== "loading") return;
  event.preventDefault();
  fail(event.reason);
});
start().catch(fail);
