// The person's own brains. Editing anything else starts a new draft, so none is ever written over.

import { storage } from "../storage.js";

/** @typedef {{id: string, title: string, time: number}} Draft */

const listKey = "colony.drafts";
const deskKey = "formic.1.colony.desk";

/** @param {string} id */
const textKey = (id) => `colony.draft.${id}`;

/** @param {string} id */
const librariesKey = (id) => `colony.libraries.${id}`;

export const drafts = {
  /**
   * The latest is first.
   * @returns {Draft[]}
   */
  list() {
    try {
      /** @type {Draft[]} */
      const listed = JSON.parse(storage.get(listKey));
      return listed.filter((draft) => typeof draft.id === "string");
    } catch {
      return [];
    }
  },

  /** @param {string} id */
  text: (id) => storage.get(textKey(id)),

  /** @param {string} [id] */
  find: (id) => drafts.list().find((draft) => draft.id === id),

  /**
   * Their texts, by name.
   * @param {string} id
   * @returns {Record<string, string>}
   */
  libraries(id) {
    try {
      return { ...JSON.parse(storage.get(librariesKey(id))) };
    } catch {
      return {};
    }
  },

  /**
   * Keeps those that a draft names, and reports whether they will outlast a reload.
   * @param {string} id
   * @param {Record<string, string>} offered
   */
  keepLibraries(id, offered) {
    const all = { ...drafts.libraries(id), ...offered };
    const texts = [drafts.text(id), ...Object.values(all)];
    const named = Object.entries(all).filter(([name]) => texts.some((text) => text.includes(`"${name}"`)));
    return storage.set(librariesKey(id), JSON.stringify(Object.fromEntries(named)));
  },

  /** @param {string} text */
  holding: (text) => drafts.list().find(({ id }) => drafts.text(id) === text),

  newId: () => crypto.getRandomValues(new Uint32Array(2)).join("-"),

  /**
   * Reports whether the draft will outlast a reload.
   * @param {string} id
   * @param {string} title
   * @param {string} text
   */
  save(id, title, text) {
    const stored = storage.set(textKey(id), text);
    const others = drafts.list().filter((draft) => draft.id !== id);
    const listed = storage.set(listKey, JSON.stringify([{ id, title, time: Date.now() }, ...others]));
    return stored && listed;
  },

  /** @param {string} id */
  remove(id) {
    storage.set(textKey(id), "");
    storage.set(librariesKey(id), "");
    storage.set(listKey, JSON.stringify(drafts.list().filter((draft) => draft.id !== id)));
  },
};

/** The draft that this tab has last typed in, whose latest keys the room may never have had. */
export const desk = {
  get() {
    try {
      const { id, time } = JSON.parse(sessionStorage.getItem(deskKey) ?? "{}");
      const draft = drafts.find(id);
      // If the time has moved on, the text is another tab's.
      return (time ?? draft?.time) === draft?.time ? draft : undefined;
    } catch {
      return undefined;
    }
  },

  /** @param {string} id or "" for none */
  set(id) {
    try {
      sessionStorage.setItem(deskKey, JSON.stringify(drafts.find(id) ?? {}));
    } catch {
      // The draft is still in the list.
    }
  },
};

/** Reports, only once, that the room is new to this browser. Any drafts are then from before it stored its work. */
export function firstVisit() {
  const first = !storage.get("colony.visited");
  storage.set("colony.visited", "yes");
  return first;
}
