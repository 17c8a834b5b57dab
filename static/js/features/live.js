// The live table's socket and cipher. The protocol is in py/woundcard/live/.
import mqtt from "mqtt";
import nacl from "tweetnacl";
import { PREFIX } from "../keys.js";

export { note, recall } from "../storage.js";

// Python states the limits. These only keep a flood from filling memory before it looks.
const LARGEST_MESSAGE = 1_000_000;
const MOST_WAITING = 500;

export const publicKey = (secretKey) => nacl.box.keyPair.fromSecretKey(secretKey).publicKey;
export const { before: sharedKey, after: box } = nacl.box;
export const unbox = (sealed, nonce, key) => nacl.box.open.after(sealed, nonce, key) ?? undefined;
export const { hash } = nacl;

const relay = new URL(document.documentElement.dataset.relay, location.href);
relay.protocol = relay.protocol.replace("http", "ws");

const connections = new Map();
const arrived = [];
const soon = new MessageChannel();
let called = false;
let answering = false;
let writing = false;
let timer = 0;

// A message, unlike a timer, isn't slowed in a tab that is out of sight.
function callPython() {
  if (!called) soon.port2.postMessage(0);
  called = true;
}

soon.port1.onmessage = () => {
  called = false;
  answering = true;
  globalThis.woundcard[writing ? "send" : "look"]({ action: "live-news", writing });
  answering = false;
};

function report(name, kind, topic = "", payload = new Uint8Array()) {
  if (kind === "message" && (payload.length > LARGEST_MESSAGE || arrived.length > MOST_WAITING)) return;
  arrived.push([name, kind, topic, payload]);
  callPython();
}

function dial(name, { topics, will }) {
  const options = { will, keepalive: 20, connectTimeout: 6000, reconnectPeriod: 1000, resubscribe: false };
  const client = mqtt.connect(relay.href, {
    ...options,
    reconnectOnConnackError: true,
    queueQoSZero: false,
    manualConnect: true,
    timerVariant: "native",
  });
  connections.set(name, { client, topics, will });
  const tell = (...news) => connections.get(name)?.client === client && report(name, ...news);
  client.on("connect", () => {
    client.options.reconnectPeriod = options.reconnectPeriod;
    client.subscribe(topics, (error) => tell(error ? "down" : "up"));
  });
  client.on("reconnect", () => {
    // A broker that is down for long isn't asked every second by every phone.
    client.options.reconnectPeriod = Math.min(10_000, client.options.reconnectPeriod * 1.3);
  });
  client.on("close", () => tell("down"));
  client.on("error", () => {});
  client.on("message", (topic, payload) => tell("message", topic, new Uint8Array(payload)));
  try {
    client.connect();
  } catch {
    // As when a page on HTTPS names a relay without TLS.
    tell("down");
  }
}

export function open(name, topics, willTopic, willPayload) {
  dial(name, { topics: topics.split(" "), will: { topic: willTopic, payload: willPayload } });
}

export function send(name, topic, payload, retain) {
  const client = connections.get(name)?.client;
  client?.publish(topic, payload, { retain });
  // The client holds a packet until the page is drawn. That is right only when the tap was made here.
  if (answering) client?.stream.uncork();
}

export function close(name) {
  connections.get(name)?.client.end();
  connections.delete(name);
}

export const take = () => arrived.shift();

// `asWriter` is whether Python may have to save, when it is next called.
export function wakeIn(seconds, asWriter) {
  writing = asWriter;
  clearTimeout(timer);
  if (seconds <= 0) callPython();
  else if (seconds < Infinity) timer = setTimeout(callPython, Math.ceil(seconds * 1000));
}

// After a sleep a socket may be dead and not know it, and a new one is quicker than finding out.
function redial() {
  if (document.hidden) return;
  for (const [name, connection] of [...connections]) {
    dial(name, connection);
    connection.client.end(!connection.client.connected);
    report(name, "woke");
  }
}

document.addEventListener("visibilitychange", redial);
document.addEventListener("resume", redial);
addEventListener("online", redial);
addEventListener("offline", redial);
addEventListener("storage", ({ key }) => connections.size && key?.startsWith(`${PREFIX}head`) && callPython());
