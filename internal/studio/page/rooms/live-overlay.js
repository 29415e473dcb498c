import { addressOf } from "../address.js";
import { make } from "../dom.js";
import { copy } from "../toast.js";

/**
 * Offers the address of the picture alone. Returns a function that gives it the room's settings.
 * @param {HTMLElement} slot
 */
export function offerOverlay(slot) {
  const link = make("a", { id: "overlay-address", target: "_blank", href: "overlay.html" });
  const button = make("button", { id: "copy-overlay", type: "button" }, "Copy the address");
  button.addEventListener("click", () => void copy(link.href, "address"));
  slot.replaceChildren(link, button);
  /** @param {import("../types").Setting[]} settings */
  return (settings) => {
    const { href } = new URL(`overlay.html${addressOf("live", settings)}`, location.href);
    if (link.textContent !== href) Object.assign(link, { href, textContent: href });
  };
}
