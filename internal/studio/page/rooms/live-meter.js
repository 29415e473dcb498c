/** @import { Extra } from "./live.js" */

const svg = "http://www.w3.org/2000/svg";

/** Draws the last few seconds of the sound, with a line at each onset. */
export class Meter {
  #picture = document.createElementNS(svg, "svg");
  #levels = document.createElementNS(svg, "path");
  #onsets = document.createElementNS(svg, "path");

  /** @param {HTMLElement} slot */
  constructor(slot) {
    const attributes = { id: "meter", role: "img", "aria-label": "The sound's level and its onsets", preserveAspectRatio: "none" };
    for (const [name, value] of Object.entries(attributes)) this.#picture.setAttribute(name, value);
    this.#onsets.classList.add("onsets");
    this.#picture.append(this.#levels, this.#onsets);
    slot.append(this.#picture);
  }

  /** @param {Extra["meter"]} meter */
  show(meter) {
    if (!meter) return;
    this.#picture.setAttribute("viewBox", `-1 -110 ${meter.levels.length + 1} 220`);
    this.#levels.setAttribute("d", meter.levels.map((level, x) => `M${x} ${-level - 2}V${level + 2}`).join(""));
    this.#onsets.setAttribute("d", meter.struck.map((struck, x) => (struck ? `M${x} -110V110` : "")).join(""));
  }
}
