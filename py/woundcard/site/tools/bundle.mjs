// Bundles the site's scripts and styles with esbuild.
// Usage: node bundle.mjs NODE_MODULES STATIC_DIRECTORY OUTPUT_DIRECTORY BROWSER...
// Prints the npm packages that went in, as JSON.
import { existsSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";

const [nodeModules, source, outdir, ...target] = process.argv.slice(2);
const esbuild = createRequire(join(nodeModules, "."))(join(nodeModules, "esbuild"));
const packages = new Set();

// Packages come from the build's own node_modules, never from one that lies above the sources.
const pinnedPackages = {
  name: "pinned",
  setup(build) {
    build.onResolve({ filter: /^(@|[a-z][\w-]*(\/|$))/ }, ({ path, kind, resolveDir }) =>
      resolveDir.startsWith(nodeModules)
        ? undefined
        : build.resolve(path, { kind, resolveDir: nodeModules }),
    );
  },
};

async function bundle(name, path, options = {}) {
  const { metafile } = await esbuild.build({
    entryPoints: { [name]: path },
    assetNames: "[name]-[hash]",
    absWorkingDir: nodeModules,
    outdir,
    bundle: true,
    minify: true,
    metafile: true,
    format: "esm",
    target,
    loader: { ".woff2": "file" },
    legalComments: "none",
    logLevel: "error",
    plugins: [pinnedPackages],
    ...options,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const [npmPackage] = input.match(/^(@[^/]+\/)?[\w-][\w.-]*(?=\/)/) ?? [];
    if (npmPackage) packages.add(npmPackage);
  }
}

// PyScript is bundled from its source, with these parts swapped for nothing.
const UNUSED_PARTS = {
  // The editor, the terminal and the other plugins.
  "./plugins.js": "export default {}",
  "./plugins/codemirror.js": "export default null",
  // Writes out and compiles the `pyscript` package on every visit. The library has its bytecode.
  "./stdlib.js": 'export const stdlib = "", optional = ""',
  // Caches in IndexedDB, which stop Python from starting where storage is blocked.
  "@webreflection/idb-map": "export default class {}",
  "@webreflection/idb-map/sync": "export default class { sync() {} close() {} }",
};

const leanPyScript = {
  name: "unused",
  setup(build) {
    build.onResolve({ filter: /./ }, ({ path, kind }) => {
      if (path in UNUSED_PARTS) return { path, namespace: "unused" };
      return kind === "dynamic-import" ? { path, external: true } : undefined;
    });
    build.onLoad({ filter: /./, namespace: "unused" }, ({ path }) => ({
      contents: UNUSED_PARTS[path],
    }));
  },
};

const features = join(source, "js/features");
const featureScripts = existsSync(features) ? readdirSync(features) : [];

try {
  await Promise.all([
    bundle("styles", join(source, "css/app.css")),
    bundle("manual", join(source, "css/manual.css")),
    // A browser that is too old for the rest must be able to run this one, which tells it so.
    bundle("first", join(source, "js/loader-first.js"), { format: "iife", target: "es2018" }),
    bundle("loader", join(source, "js/loader.js")),
    bundle("bridge", join(source, "js/bridge.js")),
    bundle("service-worker", join(source, "js/service-worker.js"), { format: "iife" }),
    ...featureScripts
      .filter((file) => file.endsWith(".js"))
      .map((file) => bundle(`feature-${basename(file, ".js")}`, join(features, file))),
    bundle("pyscript", "@pyscript/core", {
      plugins: [leanPyScript, pinnedPackages],
      // PyScript watches the page, and runs any Python element that appears in it. Unwatched, a
      // slip in escaping can't run code, and a tap's changes aren't searched for scripts.
      define: { MutationObserver: "Unwatched" },
      banner: { js: "class Unwatched { observe() {} }" },
    }),
  ]);
  console.log(JSON.stringify([...packages]));
} catch (error) {
  // esbuild has already printed its own errors.
  if (!error.errors) throw error;
  process.exitCode = 1;
}
