import { storage } from "./storage.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const prefersCalm = matchMedia("(prefers-reduced-motion: reduce)");

/** Returns how the person likes the page: as their system says, unless they have chosen a theme here. */
export function preferences() {
  const theme = storage.get("theme");
  return { dark: theme ? theme === "dark" : prefersDark.matches, calm: prefersCalm.matches };
}

/**
 * Keeps the page in the person's theme, which the button switches.
 * @param {HTMLButtonElement} button
 * @param {() => void} changed
 */
export function followPreferences(button, changed) {
  const apply = () => {
    document.documentElement.dataset.theme = preferences().dark ? "dark" : "light";
    button.ariaPressed = String(preferences().dark);
    changed();
  };
  button.addEventListener("click", () => {
    const dark = !preferences().dark;
    const theme = dark ? "dark" : "light";
    storage.set("theme", dark === prefersDark.matches ? "" : theme);
    apply();
  });
  prefersDark.addEventListener("change", apply);
  prefersCalm.addEventListener("change", apply);
  apply();
}
