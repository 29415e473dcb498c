import { makeSvg } from "../dom.js";

/** @import { Extra } from "./live.js" */

/** Draws the last few seconds of the sound, with a line at each onset. */
export class Meter {
  #picture = makeSvg("svg", {
    id: "meter",
    role: "img",
    "aria-label": "The sound's level and its onsets",
    preserveAspectRatio: "none",
  });
  #levels = makeSvg("path");
  #onsets = makeSvg("path", { class: "onsets" });

  /** @param {HTMLElement} slot */
  constructor(slot) {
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
