// One tab writes at a time. Another follows it, and takes over when it is used.
//
// A lock alone isn't enough: a tab can win it before the last holder's write has reached its own
// copy of localStorage. So the writer names one heir, and says what it wrote last. The heir waits
// to see that, and only then takes the lock, which is never free in between.
import { PREFIX } from "./keys.js";
import { recall } from "./storage.js";

const LOCK = `${PREFIX}writer`;
const PATIENCE_MS = 4000;
const ASKING_MS = 50;
const channel = new BroadcastChannel(LOCK);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const revision = () => Number(/"revision":(\d+)/.exec(recall(headKey))?.[1] ?? 0);

// The tasks that wait for this tab to become the writer.
const held = [];
let headKey = "head";
// Set while this tab is the writer. Its `release` gives up the lock.
let tenure = null;
// This tab's latest request to be the heir. Its `grant` is called with the writer's answer.
let request = null;
// A large change is saved a few slices after it is made. Another tab must wait for that.
let saving = false;

// Browsers offer locks only to secure origins. Without them, each tap still rereads the save.
export const isWriter = () => !held.length && (tenure !== null || !navigator.locks);
export const isWaiting = () => held.length > 0;

export function useHead(key) {
  headKey = key;
}

export function keepWhileSaving(underWay) {
  saving = underWay;
}

channel.onmessage = ({ data }) => {
  if (data.wanted && tenure && !saving) {
    tenure = null;
    channel.postMessage({ heir: data.wanted, revision: revision() });
  } else if (request && data.heir === request.id) {
    request.grant(data);
  }
};

// Settles once it is known whether the lock is ours.
function acquire(options) {
  return new Promise((settle) => {
    const mine = {};
    navigator.locks
      .request(LOCK, options, (lock) => {
        settle();
        return lock && new Promise((release) => (tenure = Object.assign(mine, { release })));
      })
      .catch(() => {
        if (tenure === mine) tenure = null;
        // Refused outright, as where storage is blocked: then there is no save to fight over.
        if (!mine.release) tenure = mine;
        settle();
      });
  });
}

async function takeOver() {
  const id = Math.random().toString();
  const granted = new Promise((grant) => (request = { id, grant }));
  let handover;
  // A frozen tab never answers, so after a wait the lock is taken without its consent.
  for (let waited = 0; !handover && waited < PATIENCE_MS; waited += ASKING_MS) {
    await acquire({ ifAvailable: true });
    if (tenure) return;
    channel.postMessage({ wanted: id });
    handover = await Promise.race([granted, pause(ASKING_MS)]);
  }
  for (let waited = 0; revision() < handover?.revision && waited < PATIENCE_MS; waited += 5) {
    await pause(5);
  }
  await acquire({ steal: true });
}

// Runs a task as the one writing tab, after every task before it.
export async function asWriter(task) {
  if (isWriter()) return task();
  if (held.push(task) > 1) return;
  while (held.length) {
    if (!tenure) await takeOver();
    try {
      held[0]();
    } catch (error) {
      reportError(error);
    }
    held.shift();
    // A tab that worked through a backlog without listening would be taken for frozen.
    if (held.length) await pause(0);
  }
}

// A phone freezes a tab that is out of sight, and the next one shouldn't have to wait for it.
export function holdWhileInSight() {
  if (!navigator.locks || held.length) return;
  if (document.hidden && !saving) {
    tenure?.release?.();
    tenure = null;
  } else if (!tenure) {
    acquire({ ifAvailable: true });
  }
}
