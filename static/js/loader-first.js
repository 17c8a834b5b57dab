// The one script that blocks the first paint. It runs before the splash is parsed, so a return
// visit never flashes it. The failure screen comes first, to be there whatever else goes wrong.
import "./loader-failure.js";
import "./early.js";
import { watchForUpdates } from "./loader-updates.js";

// Wait until Python is ready: storing a release would compete with a first visit's downloads.
addEventListener("woundcard:started", watchForUpdates);
