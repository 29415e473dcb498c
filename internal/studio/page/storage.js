/**
 * What the browser would not store.
 * @type {Map<string, string>}
 */
const unstored = new Map();

/** Text that outlasts a reload, if the browser allows it. The 1 is the version of what is stored. */
export const storage = {
  /** @param {string} name */
  get(name) {
    try {
      return unstored.get(name) ?? localStorage.getItem(`formic.1.${name}`) ?? "";
    } catch {
      return "";
    }
  },

  /**
   * Reports whether the text will outlast a reload.
   * @param {string} name
   * @param {string} text
   */
  set(name, text) {
    try {
      localStorage.setItem(`formic.1.${name}`, text);
      unstored.delete(name);
    } catch {
      unstored.set(name, text);
    }
    return !unstored.has(name);
  },
};
