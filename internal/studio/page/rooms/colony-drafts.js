// The person's own brains. Editing anything else starts a new draft, so none is ever written over.

import { kept } from "../kept.js";

/** @typedef {{id: string, title: string, time: number}} Draft */

const index = "colony.drafts";

/** @param {string} id */
const place = (id) => `colony.draft.${id}`;

export const drafts = {
  /**
   * The latest is first.
   * @returns {Draft[]}
   */
  list() {
    try {
      return /** @type {Draft[]} */ (JSON.parse(kept.get(index))).filter((draft) => typeof draft.id === "string");
    } catch {
      return [];
    }
  },

  /** @param {string} id */
  text: (id) => kept.get(place(id)),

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
    const stored = kept.set(place(id), text);
    return kept.set(index, JSON.stringify([{ id, title, time: Date.now() }, ...drafts.list().filter((draft) => draft.id !== id)])) && stored;
  },

  /** @param {string} id */
  remove(id) {
    kept.set(place(id), "");
    kept.set(index, JSON.stringify(drafts.list().filter((draft) => draft.id !== id)));
  },
};

/**
 * What this tab had open: a draft or "", and the brain that its address then named.
 * @typedef {{id: string, named: string}} Desk
 */

export const desk = {
  /** @returns {Desk | null} */
  get() {
    try {
      return JSON.parse(sessionStorage.getItem("formic.1.colony.desk") ?? "null");
    } catch {
      return null;
    }
  },

  /** @param {Desk} now */
  set(now) {
    try {
      sessionStorage.setItem("formic.1.colony.desk", JSON.stringify(now));
    } catch {
      // The draft is still in the list.
    }
  },
};
