// A file dropped anywhere on the page is imported, where the browser would open it in its place.
import { readFile } from "./browser-effects.js";

const holdsFiles = (event) => event.dataTransfer?.types.includes("Files");
const show = (on) => document.documentElement.toggleAttribute("data-dropping", on);

export function acceptDrops(send) {
  addEventListener("dragover", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    show(true);
  });
  // With no element to go on to, the pointer has left the window.
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || show(false));
  addEventListener("drop", async (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    show(false);
    const { files } = event.dataTransfer;
    if (files.length) send({ action: "file", count: files.length, ...(await readFile(files[0])) });
  });
}
