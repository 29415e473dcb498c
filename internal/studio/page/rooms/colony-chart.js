// The food on each hill through the whole match. Dragging along it scrubs, as the bar's slider does.

import { make, write } from "../dom.js";

/** @typedef {{rounds: number[], food: number[][]}} Series */

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function drawn(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

export class Chart {
  #areas = ["red", "black"].map((colour) => drawn("polygon", { class: colour }));
  #lines = ["red", "black"].map((colour) => drawn("polyline", { class: colour }));
  #ends = ["red", "black"].map((colour) => make("b", { class: colour }));
  #now = drawn("line", { y1: "0", y2: "1" });
  #plot = drawn("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", role: "img" });
  element = make("figure", { class: "food" }, make("figcaption", {}, make("span", {}, "Food through the match"), ...this.#ends), this.#plot);
  #last = 0;

  /** @param {(round: number) => void} seek */
  constructor(seek) {
    const plot = this.#plot;
    plot.append(...this.#areas, ...this.#lines, this.#now);
    /** @param {PointerEvent} event */
    const scrub = (event) => {
      if (event.type === "pointerdown") plot.setPointerCapture(event.pointerId);
      if (!plot.hasPointerCapture(event.pointerId) || !this.#last) return;
      const { left, width } = plot.getBoundingClientRect();
      seek(Math.round(this.#last * Math.min(Math.max((event.clientX - left) / width, 0), 1)));
    };
    plot.addEventListener("pointerdown", scrub);
    plot.addEventListener("pointermove", scrub);
  }

  /** @param {Series} series */
  plot({ rounds, food }) {
    this.#last = rounds[rounds.length - 1];
    const top = 1.08 * Math.max(1, ...food.flat());
    food.forEach((amounts, colour) => {
      const points = amounts.map((amount, i) => `${rounds[i] / this.#last},${1 - amount / top}`).join(" ");
      this.#lines[colour].setAttribute("points", points);
      this.#areas[colour].setAttribute("points", `0,1 ${points} 1,1`);
      write(this.#ends[colour], String(amounts.at(-1)));
    });
    this.#plot.ariaLabel = `Food on each hill, which ends at ${food[0].at(-1)} for red and ${food[1].at(-1)} for black.`;
  }

  /**
   * @param {number} round
   * @param {boolean} current whether the plot is of this match
   */
  show(round, current) {
    for (const end of ["x1", "x2"]) this.#now.setAttribute(end, String(Math.min(round / (this.#last || Infinity), 1)));
    this.element.classList.toggle("stale", !current);
  }
}
