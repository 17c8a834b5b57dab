// What this browser can do.

// Pyodide's script has static blocks, which can't be tested for without `eval`. Every browser
// that has toWellFormed() has them, and the colours that the styles mix too.
export const browserWillDo = () =>
  typeof WebAssembly === "object" &&
  "toWellFormed" in String.prototype &&
  CSS.supports("selector(:has(a))");

// There are none over plain HTTP, and the getter may throw where storage is blocked.
export function serviceWorkers() {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined;
  }
}
