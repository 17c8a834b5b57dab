// Runs a Python script in Pyodide, in the current directory.
// Usage: node run-pyodide.mjs PYODIDE_DIRECTORY STANDARD_LIBRARY_ZIP SCRIPT
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [indexURL, stdLibURL, script] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(indexURL, "pyodide.mjs")));
// Reproducible bytecode, with line numbers but without the bulky column numbers.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ indexURL, stdLibURL, env });
pyodide.mountNodeFS("/build", process.cwd());
pyodide.FS.chdir("/build");
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
