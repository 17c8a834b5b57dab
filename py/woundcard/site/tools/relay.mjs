// The embedded relay: an MQTT broker over WebSockets, on a free port of loopback.
// Usage: node relay.mjs NODE_MODULES
// Prints its port, and stops when its input closes.
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

// Above the largest message that a table sends.
const LARGEST_FRAME = 1_000_000;

const require = createRequire(join(process.argv[2], "."));
const { Aedes } = await import(pathToFileURL(require.resolve("aedes")));
const { WebSocketServer, createWebSocketStream } = require("ws");

const broker = await Aedes.createBroker();
const server = new WebSocketServer({ host: "127.0.0.1", port: 0, maxPayload: LARGEST_FRAME, verifyClient });

// A browser lets any site open a socket to this machine. Only the site's own pages may stay.
function verifyClient({ origin, req }) {
  return !origin || origin.replace(/^https?:\/\//, "") === req.headers.host;
}

server.on("connection", (socket, request) => {
  // The broker writes a packet in five pieces. As five frames, each would wake the page in turn.
  const writev = (pieces, done) => socket.send(Buffer.concat(pieces.map(({ chunk }) => chunk)), done);
  broker.handle(createWebSocketStream(socket, { writev }), request);
});
server.on("listening", () => console.log(server.address().port));
process.stdin.on("end", () => process.exit()).resume();
