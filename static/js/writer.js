// One tab writes at a time. Another follows it, and takes over when it is used.
//
// A lock alone isn't enough: a tab can win it before the last holder's write has reached its own
// copy of localStorage. So the holder says what it wrote last, and the heir waits to see that.
import { PREFIX } from "./keys.js";
import { recall } from "./storage.js";

const LOCK = `${PREFIX}writer`;
const PATIENCE_MS = 1500;
const channel = new BroadcastChannel(LOCK);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const revisionOf = (key) => Number(/"revision":(\d+)/.exec(recall(key))?.[1] ?? 0);

let release = null;
let headKey = "head";
let heard = 0;
let hear = () => {};

// Browsers offer locks only to secure origins. Without them, each tap still rereads the save.
export const isWriter = () => release !== null || !navigator.locks;

export function useHead(key) {
  headKey = key;
}

channel.onmessage = ({ data }) => {
  if (data.wanted && release) {
    channel.postMessage({ revision: revisionOf(headKey) });
    release();
    release = null;
  } else if (data.revision !== undefined) {
    heard = data.revision;
    hear();
  }
};

// True once the lock is ours, or false if it was asked for only if free and isn't.
function acquire(options) {
  return new Promise((resolve) => {
    let mine;
    const lost = () => {
      if (release === mine) release = null;
    };
    navigator.locks
      .request(LOCK, options, (lock) => {
        resolve(Boolean(lock));
        return lock && new Promise((done) => (release = mine = done));
      })
      .catch(() => {
        lost();
        // Refused outright, as where storage is blocked: then there is no save to fight over.
        if (!mine) release = () => {};
        resolve(true);
      });
  });
}

export async function becomeWriter() {
  if (!(await acquire({ ifAvailable: true }))) {
    const answered = new Promise((resolve) => (hear = resolve));
    channel.postMessage({ wanted: true });
    // A frozen tab never answers, so in the end the lock is stolen.
    await Promise.race([answered, pause(PATIENCE_MS)]);
    for (let waited = 0; revisionOf(headKey) < heard && waited < PATIENCE_MS; waited += 5) {
      await pause(5);
    }
    await acquire({ steal: true });
  }
}
