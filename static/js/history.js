// The browser's history: Back closes a dialog, then leaves a card, then leaves a table.
//
// Back goes one step up from what is on show, so the history need only be long enough. Entries that
// the page's own controls leave spare are used again, and passed over on the way out of the site.
let level = history.state?.level ?? 0;
let shown = { depth: 0 };

const withoutLink = () => location.pathname + location.search;

function record(method, address) {
  try {
    history[method]({ place: shown.place, level }, "", address);
  } catch {
    // Safari allows a hundred changes in ten seconds, which a held arrow key outruns.
  }
}

export function follow({ place, depth, dialog, holdsLink }) {
  const moved = place !== shown.place;
  shown = { place, depth, dialog, holdsLink };
  if (moved || (location.hash && !holdsLink)) {
    record("replaceState", holdsLink ? location.href : withoutLink());
  }
  // A link in the address has brought an entry of its own.
  const steps = depth + Number(dialog) + Number(holdsLink && !location.hash);
  while (level < steps) {
    level += 1;
    record("pushState");
  }
}

function stepUp({ dialog, holdsLink, depth }) {
  if (dialog) return "close";
  return holdsLink ? "decline" : [undefined, "home", "table"][depth];
}

export function onBack(go) {
  addEventListener("popstate", ({ state }) => {
    const from = level;
    level = state?.level ?? level + 1;
    record("replaceState");
    if (location.hash || level >= from) return;
    const action = stepUp(shown);
    if (action) go(action);
    else history.back();
  });
}
