import { find } from "./dom.js";

const element = find("#toast", HTMLElement);
let timer = 0;

/**
 * Shows text for about as long as it takes to read.
 * @param {string} text
 */
export function toast(text) {
  element.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => element.replaceChildren(), 2000 + 70 * text.length);
}

/**
 * @param {string} text
 * @param {string} what
 * @param {string} [lacking] what the text should hold, but cannot
 */
export async function copy(text, what, lacking) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`The ${what} is copied${lacking ? `, but it cannot hold ${lacking}` : ""}.`);
  } catch {
    toast(`The browser would not copy the ${what}: select it, and copy it yourself.`);
  }
}
