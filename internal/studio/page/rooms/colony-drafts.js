// The person's own brains. Editing anything else starts a new draft, so none is ever written over.

import { storage } from "../storage.js";

/** @typedef {{id: string, title: string, time: number}} Draft */

const listKey = "colony.drafts";
const openDraftKey = "formic.1.colony.desk";

/** @param {string} id */
const textKey = (id) => `colony.draft.${id}`;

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
    storage.set(listKey, JSON.stringify(drafts.list().filter((draft) => draft.id !== id)));
  },
};

/**
 * What this tab had open: a draft or "", and the brain that its address then named.
 * @typedef {{id: string, named: string}} OpenDraft
 */

export const openDraft = {
  /** @returns {OpenDraft | null} */
  get() {
    try {
      return JSON.parse(sessionStorage.getItem(openDraftKey) ?? "null");
    } catch {
      return null;
    }
  },

  /** @param {OpenDraft} now */
  set(now) {
    try {
      sessionStorage.setItem(openDraftKey, JSON.stringify(now));
    } catch {
      // The draft is still in the list.
    }
  },
};
