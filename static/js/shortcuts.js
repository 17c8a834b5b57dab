// The keyboard. A control names its keys in `data-keys`, and a key press clicks that control.
import { isSet } from "./settings.js";

const PRESSABLE = "button, summary, a";

// Enter belongs to the dock just after a digit, and otherwise to whatever has the focus.
let typing = false;
// Until Python redraws, this is the only record that an amount has been begun.
let begun = false;

function nameOf(event) {
  if (event.ctrlKey || event.metaKey) {
    const undoing = { z: event.shiftKey ? "Redo" : "Undo", y: "Redo" };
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
  if (name === "Enter" && !typing && target.matches(PRESSABLE)) return;
  const control = controlFor(name);
  if (!control) return;
  event.preventDefault();
  if (event.repeat && !("repeats" in control.dataset)) return;
  // After a hit, a second Enter must not fall through to a button that happens to have the focus.
  typing = control.dataset.do === "type" || /^(Backspace|=|(Shift\+)?Enter)$/.test(name);
  begun = control.dataset.do === "type" || (begun && name === "Backspace");
  control.click();
});

// Once an amount is begun, every character is part of it: "7.5" must be refused, not read as 75.
function controlFor(name) {
  const named = [...document.querySelectorAll("[data-keys]")].find((each) =>
    each.dataset.keys.split(" ").includes(name),
  );
  const dock = document.getElementById("dock");
  if (!dock || name.length > 1) return named;
  const midway = "begun" in dock.dataset || (begun && document.documentElement.dataset.state !== "ready");
  if (name === " " && (!midway || (!typing && document.activeElement.matches(PRESSABLE)))) return undefined;
  if (named && (named.dataset.do === "type" || !midway || dock.dataset.mode === "roll")) return named;
  const anyKey = document.getElementById("any-key");
  anyKey.dataset.text = name;
  return anyKey;
}
