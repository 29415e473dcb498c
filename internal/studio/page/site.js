/**
 * Whether the engines are WebAssembly beside the page, and not behind a server.
 * @type {boolean}
 */
export const isStatic = false;
