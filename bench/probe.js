// Runs before each page's own scripts, and notes what the benchmark reads afterwards.
const probe = (globalThis.probe = { taps: [], slices: [] });

new MutationObserver(() => {
  if (document.documentElement?.dataset.state === "ready") probe.ready ??= performance.now();
}).observe(document, { attributeFilter: ["data-state"], subtree: true });

// A message posted from an animation frame is handled once that frame has been painted.
probe.painted = () =>
  new Promise((resolve) =>
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(port1.close() ?? performance.now());
      port2.postMessage(0);
    }),
  );

// On the window, this runs after the page's own listener has drawn and saved.
addEventListener("click", ({ isTrusted, timeStamp }) => {
  if (!isTrusted) return;
  probe.touched = timeStamp;
  probe.tap = probe.painted().then((now) => now - timeStamp);
});

// From a key to its result laid out, which is when the next frame can show it.
addEventListener("input", ({ timeStamp }) => {
  document.body.getBoundingClientRect();
  probe.key = performance.now() - timeStamp;
});

const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = async (source, imports) => {
  const result = await instantiateStreaming(source, imports);
  probe.memory = imports.env?.memory ?? result.instance.exports.memory ?? probe.memory;
  return result;
};

// A slice of odds runs from the call into Python to the end of the redraw that follows it.
let bridge;
Object.defineProperty(globalThis, "woundcard", {
  get: () => bridge,
  set(original) {
    const timed = (think) => () => {
      const start = performance.now();
      queueMicrotask(() => probe.slices.push(performance.now() - start));
      return think();
    };
    bridge = { ...original, connect: (dispatch, think) => original.connect(dispatch, timed(think)) };
  },
});
