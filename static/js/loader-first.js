// The one script that blocks the first paint. The failure screen comes first, so that it is there
// whatever else goes wrong.
import "./loader-failure.js";
import "./early.js";
import { watchForUpdates } from "./loader-updates.js";

// Not before: storing a release would compete with a first visit's downloads.
addEventListener("woundcard:started", watchForUpdates);
