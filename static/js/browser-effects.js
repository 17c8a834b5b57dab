// What only the browser can do: the clipboard, the share sheet, files and printing.
import { announce } from "./draw.js";

// Python states the limit and refuses. This only spares reading a file that is far beyond it.
const LARGEST_FILE_READ = 20_000_000;

export async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  source.select();
  try {
    await navigator.clipboard.writeText(source.value);
    button.dataset.done = "Copied";
  } catch {
    // There is no clipboard on a plain http address, such as a laptop's on the local network.
    button.dataset.done = document.execCommand("copy") ? "Copied" : "Selected: copy it by hand";
  }
  announce(button.dataset.done);
  button.form?.addEventListener("input", () => delete button.dataset.done, { once: true });
}

export function share(button) {
  // Closing the share sheet rejects, and is no error.
  navigator.share({ url: document.getElementById(button.dataset.share).value }).catch(() => {});
}

export function readFile(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve({ size: file.size, base64: reader.result?.split(",")[1] ?? "" });
    reader.readAsDataURL(file.size > LARGEST_FILE_READ ? new Blob() : file);
  });
}

export function run({ do: effect, name, text }) {
  if (effect === "print") {
    setTimeout(print);
    return;
  }
  const link = document.createElement("a");
  const types = { json: "application/json", csv: "text/csv;charset=utf-8" };
  const type = types[name.split(".").pop()] ?? "text/plain;charset=utf-8";
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// The buttons beside a number field, for phones whose keypad has no minus key.
export function nudge(button) {
  const input = button.parentElement.querySelector("input");
  const { low, high } = input.dataset;
  const text = input.value.trim().replace("−", "-");
  if (button.dataset.nudge === "sign") {
    input.value = text.startsWith("-") ? text.slice(1) : `-${text}`;
  } else {
    const next = (Number.parseInt(text, 10) || 0) + Number(button.dataset.nudge);
    input.value = Math.min(high, Math.max(low, next));
  }
  input.dispatchEvent(new Event("input", { bubbles: true }));
}
