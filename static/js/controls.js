// One delegated listener for each kind of event: a control's `data-` attributes are the message.
import { copy, nudge, readFile, share } from "./browser-effects.js";
import { acceptDrops } from "./dropping.js";
import { changeSetting } from "./settings.js";
import { keepAwake } from "./wake.js";

const app = document.getElementById("app");

function valueOf(control) {
  if ("several" in control.dataset) {
    const boxes = [...control.closest("fieldset").querySelectorAll("input:checked")];
    return boxes.map((box) => box.value);
  }
  if (control.type === "checkbox" && !control.checked) return "";
  return control.value.toWellFormed?.() ?? control.value;
}

export function listen(send) {
  acceptDrops(send);
  let pressed = null;
  app.addEventListener("pointerdown", ({ target }) => (pressed = target));

  app.addEventListener("click", ({ target }) => {
    // The backdrop. A drag that selects a field's text and ends out there also clicks it.
    if (target.matches("dialog") && target === pressed) return send({ action: "close" });
    const control = target.closest("button, span[data-do]");
    const data = control?.dataset ?? {};
    if (data.copy) copy(control);
    else if (data.share) share(control);
    else if (data.nudge) nudge(control);
    else if (data.do || data.action) send({ ...data });
  });

  app.addEventListener("input", async ({ target }) => {
    if (target.dataset.setting) {
      changeSetting(target.dataset.setting, target.checked);
      keepAwake();
    } else if (target.type === "file") {
      const [file] = target.files;
      if (file) send({ action: "file", ...(await readFile(file)) });
      target.value = "";
    } else if (target.name) {
      send({ do: "draft", ...target.dataset, name: target.name, value: valueOf(target) });
    }
  });

  app.addEventListener("submit", (event) => {
    event.preventDefault();
    send({ action: "submit" });
  });

  // Escape, or Android's Back. The event doesn't bubble.
  app.addEventListener(
    "cancel",
    (event) => {
      if (!event.target.matches("dialog")) return;
      event.preventDefault();
      send({ action: "close" });
    },
    { capture: true },
  );
}
