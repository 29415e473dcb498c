// Life was once a mode of the Levels room. Links and stored work from then are taken to its own.

/**
 * @import { Setting } from "./types"
 * @typedef {Setting & {passing?: boolean}} Stored
 * @typedef {{now?: Stored[], undo?: Stored[][], redo?: Stored[][]}} History
 */

/** @param {Setting[]} settings */
function showsLife(settings) {
  return settings.findLast(({ name }) => name === "mode")?.value.trim().toLowerCase() === "life";
}

/**
 * Parts a document of Levels. The mode on show has plain names, and the others have theirs before a dot.
 * @param {Stored[] | undefined} settings
 */
function part(settings) {
  const shown = showsLife(settings ?? []);
  /** @type {{life: Stored[], levels: Stored[]}} */
  const parts = { life: [], levels: [] };
  for (const setting of settings ?? []) {
    const { name } = setting;
    if (name.startsWith("life.")) parts.life.push({ ...setting, name: name.slice("life.".length) });
    else if (!shown || name.includes(".")) parts.levels.push(setting);
    else if (name !== "mode") parts.life.push(setting);
  }
  return parts;
}

/**
 * @param {string} room
 * @param {Setting[]} settings
 */
export function movedAddress(room, settings) {
  if (room === "levels" && showsLife(settings)) return { room: "life", settings: part(settings).life };
  return { room, settings };
}

/**
 * Returns one room's part of a history, without the steps that changed only the other's.
 * @param {History} history
 * @param {"life" | "levels"} room
 */
function historyOf(history, room) {
  const now = part(history.now)[room];
  /** @param {Stored[]} settings */
  const work = (settings) => JSON.stringify(settings.filter((s) => !s.passing).map((s) => [s.name, s.value]));
  /** @param {Stored[][] | undefined} steps the nearest last */
  const own = (steps) => {
    const parts = (steps ?? []).map((step) => part(step)[room]);
    return parts.filter((step, i) => work(step) !== work(parts[i + 1] ?? now));
  };
  return new Blob([JSON.stringify({ ...history, now, undo: own(history.undo), redo: own(history.redo) })]);
}

/**
 * Returns a stored history of Levels as that of each room, if it has anything of Life's.
 * @param {Blob} stored
 */
export async function movedHistory(stored) {
  try {
    /** @type {History} */
    const history = JSON.parse(await stored.text());
    const documents = [history.now ?? [], ...(history.undo ?? []), ...(history.redo ?? [])];
    if (documents.every((settings) => part(settings).levels.length === settings.length)) return undefined;
    return { life: historyOf(history, "life"), levels: historyOf(history, "levels") };
  } catch {
    return undefined; // the engine says that it is damaged
  }
}
