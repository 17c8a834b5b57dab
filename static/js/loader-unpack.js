// Turns a file as it travels into the file that is used, for the page and the service worker.
import { XzReadableStream } from "xz-decompress";

export async function unpack({ path, source }, stream) {
  // Read to the end at once: the library unpacks one stream at a time, and the next would wait.
  const unpacked = source === path ? stream : new XzReadableStream(stream);
  const content = await new Response(unpacked).blob();
  const type = path.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
  return new Response(content, { headers: { "content-type": type } });
}
