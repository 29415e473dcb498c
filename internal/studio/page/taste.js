import { kept } from "./kept.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const prefersCalm = matchMedia("(prefers-reduced-motion: reduce)");

/** Returns how the person likes the page: as their system says, unless they have chosen a theme here. */
export function taste() {
  const theme = kept.get("theme");
  return { dark: theme ? theme === "dark" : prefersDark.matches, calm: prefersCalm.matches };
}

/**
 * Keeps the page in the person's theme, which the button switches.
 * @param {HTMLButtonElement} button
 * @param {() => void} changed
 */
export function followTaste(button, changed) {
  const apply = () => {
    document.documentElement.dataset.theme = taste().dark ? "dark" : "light";
    button.ariaPressed = String(taste().dark);
    changed();
  };
  button.addEventListener("click", () => {
    const dark = !taste().dark;
    kept.set("theme", dark === prefersDark.matches ? "" : dark ? "dark" : "light");
    apply();
  });
  prefersDark.addEventListener("change", apply);
  prefersCalm.addEventListener("change", apply);
  apply();
}
