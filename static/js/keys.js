// GitHub Pages gives all of an owner's sites one origin, so every key, lock and cache
// carries the site's path.
export const PREFIX = `woundcard:${new URL(".", location.href).pathname}:`;
