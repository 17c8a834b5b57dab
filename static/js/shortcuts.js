// The keyboard. A control names its keys in `data-keys`, and a key press clicks that control.
import { isSet } from "./settings.js";

// Enter belongs to the dock just after a digit, and otherwise to whatever has the focus.
let typing = false;

function nameOf(event) {
  if (event.ctrlKey || event.metaKey) {
    const undoing = { z: event.shiftKey ? "U" : "u", y: "U" };
    return event.altKey ? undefined : undoing[event.key.toLowerCase()];
  }
  if (event.altKey || (event.key.length === 1 && isSet("mute-keys"))) return undefined;
  return event.key === "Enter" && event.shiftKey ? "Shift+Enter" : event.key;
}

document.addEventListener("click", ({ target, isTrusted, detail }) => {
  // A click with no detail is Enter or Space on a focused button.
  if (isTrusted) typing = detail > 0 && Boolean(target.closest("#dock .pad, #dock .key"));
});

document.addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.key === "Tab") typing = false;
  if (document.querySelector("dialog[open]") || target.matches("input, textarea")) return;
  const name = nameOf(event);
  if (!name || (target.matches("select") && !/^\d$/.test(name) && !typing)) return;
  if (name === "Enter" && !typing && target.matches("button, summary, a")) return;
  const control = [...document.querySelectorAll("[data-keys]")].find((each) =>
    each.dataset.keys.split(" ").includes(name),
  );
  if (!control) return;
  event.preventDefault();
  // After a hit, a second Enter must not fall through to a button that happens to have the focus.
  typing = /^(\d|Backspace|=|(Shift\+)?Enter)$/.test(name);
  control.click();
  if (control.dataset.do === "neighbour") {
    document.querySelector("#rows [aria-current]")?.scrollIntoView({ block: "nearest" });
  }
});
