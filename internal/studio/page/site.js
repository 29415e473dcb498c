/**
 * Whether the engines are WebAssembly beside the page, and not behind a server.
 * @type {boolean}
 */
export const isStatic = false;

/** The name of their folder, which each export of another version changes. */
export const edition = "";
