// Colours lines of source. The words come from the engine, and no token spans two lines.

import { make } from "../dom.js";

/**
 * @typedef {object} Dialect
 * @property {string} comment what starts one
 * @property {string[]} keywords
 * @property {string[]} names that are built in
 * @property {boolean} caseless
 */

/** @typedef {(line: string) => (Node | string)[]} Highlighter */

/** The rest of a longer line is left plain. */
const longest = 500;

/**
 * @param {Dialect} dialect
 * @returns {Highlighter}
 */
export function highlighter({ comment, keywords, names, caseless }) {
  /** @param {string} word */
  const fold = (word) => (caseless ? word.toLowerCase() : word);
  /** @type {Map<string, string>} */
  const kinds = new Map();
  for (const word of names) kinds.set(fold(word), "name");
  for (const word of keywords) kinds.set(fold(word), "keyword");
  const tokens = new RegExp(`(${comment}.*|"[^"]*"?|[\\p{L}\\p{N}_]+)`, "su");
  /** @param {string} token */
  const kindOf = (token) => {
    if (token.startsWith(comment)) return "comment";
    if (/^["\d]/.test(token)) return "literal";
    return kinds.get(fold(token));
  };
  return (line) => {
    // Splitting leaves the tokens at the odd places.
    const parts = line.slice(0, longest).split(tokens);
    const coloured = parts.map((part, i) => {
      const kind = i % 2 && kindOf(part);
      return kind ? make("span", { class: kind }, part) : part;
    });
    return [...coloured, line.slice(longest)];
  };
}
