// The address is #room?name=value&…. A fragment is never sent to the web host.

import { movedAddress } from "./moved.js";

/** @typedef {import("./types").Setting} Setting */

/** Browsers refuse to rewrite the address much more often than this, in milliseconds. */
const rewriteInterval = 400;

/** @type {string | undefined} */
let wanted;
let timer = 0;
/** What was last read or written. If the address differs, the person has gone on, and `hashchange` is on its way. */
let known = "";

export function readAddress() {
  wanted = undefined;
  known = location.hash;
  const [, room, mark, query] = /^#?([^?]*)(\??)(.*)$/s.exec(location.hash) ?? [];
  const settings = [...new URLSearchParams(query)].map(([name, value]) => ({ name, value }));
  // An address that this page wrote, as one is after a reload, only says where the work was left.
  // Any state marks it: if it is rewritten during a reload, Firefox keeps the old address with the new state.
  const isLink = mark === "?" && history.state === null;
  return { ...movedAddress(room.toLowerCase(), settings), isLink };
}

/**
 * @param {string} room
 * @param {Setting[]} settings
 */
export function addressOf(room, settings) {
  const query = new URLSearchParams(settings.map(({ name, value }) => [name, value])).toString();
  // These are at home in a fragment, and easier to read as they are.
  return `#${room}${query && "?"}${query.replace(/%2[CF]|%3A/g, decodeURIComponent)}`;
}

/** @param {string} address */
export function writeAddress(address) {
  wanted = address;
  if (!timer) flushAddress();
}

export function flushAddress() {
  clearTimeout(timer);
  timer = 0;
  if (wanted === undefined || location.hash !== known) return;
  if (wanted === known && history.state !== null) return;
  history.replaceState(wanted, "", wanted);
  known = location.hash;
  timer = setTimeout(flushAddress, rewriteInterval);
}
