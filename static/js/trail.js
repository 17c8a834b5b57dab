// The browser's history: Back closes a dialog, then leaves a card, then leaves a table.
//
// Closing something with the page's own controls only rewrites the present entry. That leaves an
// entry for the same place behind it, which Back then passes over.
let shown = null;

const withoutLink = () => location.pathname + location.search;
const spot = ({ place }) => place.split("?")[0];

function record(method, entry, address) {
  try {
    history[method](entry, "", address);
  } catch {
    // Safari allows a hundred changes in ten seconds, which a held arrow key outruns.
  }
}

export function follow({ place, depth, dialog, holdsLink }) {
  const entry = { place, dialog, depth: depth + Number(dialog) };
  const deeper = shown && !location.hash && entry.depth > shown.depth;
  if (deeper && !shown.spare) {
    record("pushState", entry);
  } else if ((location.hash && !holdsLink) || place !== shown?.place || dialog !== shown.dialog) {
    record("replaceState", entry, holdsLink ? location.href : withoutLink());
  }
  // An entry that something was closed in is used again, so that the trail doesn't grow.
  const spare = shown && !deeper && (shown.spare || entry.depth < shown.depth);
  shown = { ...entry, spare };
}

export function onBack(go) {
  addEventListener("popstate", ({ state }) => {
    if (location.hash || !shown) return;
    const samePlace = state && !state.dialog && !shown.dialog && spot(state) === spot(shown);
    if (samePlace && shown.spare) {
      shown.spare = false;
      history.back();
    } else {
      shown = null;
      go(state?.place ?? "");
    }
  });
}
