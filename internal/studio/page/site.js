// The server and the export fill these in.

/**
 * The rooms of rooms.go, in order. One that has a script has it in rooms/NAME.js.
 * @type {{name: string, hasScript: boolean}[]}
 */
export const rooms = [];

/**
 * Whether the engines are WebAssembly beside the page, and not behind a server.
 * @type {boolean}
 */
export const isStatic = false;

/** The name of their folder, which each export of another version changes. */
export const edition = "";
