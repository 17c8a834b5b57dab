// A copy of the save in IndexedDB. localStorage stays the save, and the copy has two uses:
//
// - Chromium writes localStorage to disk many seconds late. After a crash, the copy is ahead.
// - When localStorage is full, old history is taken out of it and lives only here: the archive.
//
// Beside the copy is its trail: a fingerprint of each save that it has held. The copy replaces
// localStorage only if that holds a save from the trail. So nothing comes back after it is cleared.
import { openDB } from "idb";
import { PREFIX } from "./keys.js";
import { note, recall, storage } from "./storage.js";
import { asWriter } from "./writer.js";

const STORE = "texts";
const TRAIL = "trail";
const PLACE = "place";
// A random text in localStorage, part of every fingerprint, which goes when that is cleared.
const MARK = "mark";
const LONGEST_TRAIL = 2000;
// Long enough for the tap's frame to be drawn first.
const COPY_DELAY_MS = 100;
const RETRY_MS = 30_000;
const OTHER_TABS_MS = 250;
const LONGEST_START_MS = 1500;
const LONGEST_LOAD_MS = 10_000;

const isHead = (key) => /^head\d*$/.test(key);
const isHistory = (key) => /^(step|log):/.test(key);
const isCopied = (key) => isHead(key) || /^(table|card|step|log|document|private|unread):/.test(key);
const ownerOf = (key) => key.split(":")[1];
const localKeys = () => JSON.parse(storage.names()).filter(isCopied);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let database = null;
// Null while IndexedDB works. Until it has answered once, it doesn't count as working.
let failedAt = -Infinity;
let hasSaved = false;
let saves = 0;
let timer = 0;
let onChange = () => {};
// Since the last copy: each key's new text, or null; and the head as it was and at each write.
let changes = new Map();
let heads = [];
// History that localStorage lacks: what has been loaded, or null if it isn't here either.
const archived = new Map();
const unwritten = new Set();
const wanted = new Set();

function fingerprint(head) {
  const text = `${recall(MARK)}${head}`;
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return `${text.length}:${hash}`;
}

function presentFingerprint() {
  const last = localKeys().filter(isHead).sort((a, b) => a.slice(4) - b.slice(4)).at(-1);
  return fingerprint(last ? storage.read(last) : null);
}

function connection() {
  database ??= openDB(`${PREFIX}save`, 1, {
    upgrade: (db) => db.createObjectStore(STORE),
    // Whoever is deleting the database shouldn't have to wait for this tab to close.
    blocking: disconnect,
    terminated: disconnect,
  });
  return database;
}

function disconnect() {
  database?.then((db) => db.close()).catch(() => {});
  database = null;
}

// Makes the copy match localStorage, but keeps the archived history of its tables.
async function copyEverything(store, send) {
  const copied = new Set(await store.getAllKeys());
  const present = new Set(localKeys());
  const owners = new Set([...present].filter((key) => key.startsWith("table:")).map(ownerOf));
  for (const key of copied) {
    if (!present.has(key) && !(isHistory(key) && owners.has(ownerOf(key)))) send(key, null);
  }
  for (const key of present) {
    // A card or a piece of history is never rewritten.
    if (!copied.has(key) || !/^(card|step|log):/.test(key)) send(key, storage.read(key));
  }
  return presentFingerprint();
}

function forgetsATable(batch) {
  const indexes = [...batch].filter(([key]) => key.startsWith("table:"));
  const written = new Set(indexes.filter(([, text]) => text !== null).map(([key]) => ownerOf(key)));
  return indexes.some(([key]) => !written.has(ownerOf(key)));
}

async function write(store, batch, prints, checking) {
  // A request that fails aborts the transaction, which reports it.
  const send = (key, text) => (text === null ? store.delete(key) : store.put(text, key)).catch(() => {});
  const trail = (await store.get(TRAIL)) ?? [];
  const inStep = prints.length > 0 && trail.at(-1) === prints[0];
  for (const [key, text] of batch) if (inStep || isHistory(key)) send(key, text);
  // If the copy is out of step, a write was missed, unless the trail shows that this save has been
  // copied already.
  const missed = () => (checking || prints.length > 0) && !trail.includes(presentFingerprint());
  if (inStep ? forgetsATable(batch) : missed()) prints.push(await copyEverything(store, send));
  else if (!inStep) return;
  send(PLACE, recall(PLACE));
  send(TRAIL, [...trail.filter((each) => !prints.includes(each)), ...prints].slice(-LONGEST_TRAIL));
}

// One transaction, so the copy is always a whole save.
async function copy({ checking = false } = {}) {
  clearTimeout(timer);
  timer = 0;
  if (!recall(MARK)) note(MARK, Math.random().toString(36).slice(2));
  const [batch, prints, worked] = [changes, heads.map(fingerprint), archive.works()];
  [changes, heads] = [new Map(), []];
  if (failedAt !== null && performance.now() - failedAt < RETRY_MS) return;
  for (const key of unwritten) batch.set(key, archived.get(key));
  const atRisk = archive.atRisk();
  try {
    const transaction = (await connection()).transaction(STORE, "readwrite", { durability: "strict" });
    const writing = write(transaction.store, batch, prints, checking).catch((error) => {
      transaction.abort();
      throw error;
    });
    await Promise.all([writing, transaction.done]);
    for (const key of batch.keys()) unwritten.delete(key);
    failedAt = null;
    // What seemed to be missing may only have been out of reach.
    if (!worked) for (const [key, text] of archived) if (text === null) archived.delete(key);
  } catch {
    failedAt = performance.now();
    disconnect();
  }
  if (archive.atRisk() !== atRisk) onChange();
}

function record(key, text) {
  if (!isCopied(key)) return;
  hasSaved = true;
  changes.set(key, text);
  timer ||= setTimeout(copy, COPY_DELAY_MS);
}

// For a page that may be about to close.
export function copyNow() {
  if (timer) copy();
}

export const savesSoFar = () => saves;
export const isArchiving = () => unwritten.size > 0 && failedAt === null;

// localStorage as Python uses it: each change is also noted for the copy.
export const mirroredStorage = {
  ...storage,
  write(key, text) {
    const before = isHead(key) && !heads.length ? [storage.read(key)] : [];
    storage.write(key, text);
    if (isHead(key)) {
      heads.push(...before, text);
      saves += 1;
    }
    record(key, text);
  },
  remove(key) {
    storage.remove(key);
    if (!archived.get(key)) record(key, null);
  },
};

// As py/woundcard/storage/archive.py describes it. Lists travel as JSON.
export const archive = {
  works: () => failedAt === null,
  atRisk: () => JSON.stringify(failedAt === null ? [] : [...unwritten]),
  read: (key) => archived.get(key) ?? null,
  write(key, text) {
    archived.set(key, text);
    unwritten.add(key);
    record(key, text);
  },
  remove(key) {
    archived.delete(key);
    unwritten.delete(key);
    record(key, recall(key));
  },
  load(keys) {
    const lacking = JSON.parse(keys).filter((key) => !archived.has(key) && recall(key) === null);
    for (const key of lacking) wanted.add(key);
    return lacking.length === 0;
  },
};

async function read(keys) {
  const { store } = (await connection()).transaction(STORE);
  return Promise.all(keys.map((key) => store.get(key)));
}

// Settles once all that `archive.load` was asked for can be read, or is known to be missing.
export async function loadWanted() {
  const keys = [...wanted];
  wanted.clear();
  const texts = await Promise.race([read(keys), pause(LONGEST_LOAD_MS)]).catch(() => undefined);
  if (!texts) failedAt = performance.now();
  keys.forEach((key, at) => archived.has(key) || archived.set(key, texts?.[at] ?? null));
}

const isAhead = (trail = []) => {
  const present = presentFingerprint();
  return !hasSaved && trail.includes(present) && trail.at(-1) !== present;
};

// Restores localStorage from the copy, wholly or not at all. History that localStorage lacks stays
// in the archive.
function putBack(keys, texts) {
  const before = new Map(localKeys().map((key) => [key, storage.read(key)]));
  const become = (save) => {
    for (const key of localKeys()) if (!save.has(key)) storage.remove(key);
    const headsLast = [...save].sort(([a], [b]) => isHead(a) - isHead(b));
    for (const [key, text] of headsLast) if (storage.read(key) !== text) storage.write(key, text);
  };
  note("paint", "");
  try {
    become(new Map(keys.map((key, at) => [key, texts[at]])));
  } catch {
    become(before);
  }
}

async function recover() {
  const found = await (await connection()).get(STORE, TRAIL);
  failedAt = null;
  if (!isAhead(found)) return;
  // Another tab's latest write may still be on its way to this one's localStorage.
  await pause(OTHER_TABS_MS);
  const { store } = (await connection()).transaction(STORE);
  const [trail, place, all] = await Promise.all([store.get(TRAIL), store.get(PLACE), store.getAllKeys()]);
  const keys = all.filter((key) => isCopied(key) && (!isHistory(key) || recall(key) !== null));
  const texts = await Promise.all(keys.map((key) => store.get(key)));
  await new Promise((done) => {
    asWriter(() => {
      done();
      if (!isAhead(trail)) return;
      putBack(keys, texts);
      note(PLACE, place);
      onChange();
    });
  });
}

// Settles when the save may be opened. It runs while Python starts, and never holds that up long.
// `changed` is called when there is something new to draw.
export function startMirror(changed) {
  onChange = changed;
  const recovered = recover().catch(() => {});
  recovered.then(() => copy({ checking: true }));
  return Promise.race([recovered, pause(LONGEST_START_MS)]);
}
