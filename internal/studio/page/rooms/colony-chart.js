// The food on each hill through the whole match. Dragging along it scrubs, as the bar's slider does.

import { make, makeSvg, write } from "../dom.js";

/** @typedef {{rounds: number[], food: number[][]}} Series */

const colours = ["red", "black"];

export class Chart {
  #areas = colours.map((colour) => makeSvg("polygon", { class: colour }));
  #lines = colours.map((colour) => makeSvg("polyline", { class: colour }));
  #totals = colours.map((colour) => make("b", { class: colour }));
  #now = makeSvg("line", { y1: "0", y2: "1" });
  #plot = makeSvg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", role: "img" });
  #caption = make("figcaption", {}, make("span", {}, "Food through the match"), ...this.#totals);
  element = make("figure", { class: "food" }, this.#caption, this.#plot);
  #lastRound = 0;

  /** @param {(round: number) => void} seek */
  constructor(seek) {
    const plot = this.#plot;
    plot.append(...this.#areas, ...this.#lines, this.#now);
    /** @param {PointerEvent} event */
    const scrub = (event) => {
      if (event.type === "pointerdown") plot.setPointerCapture(event.pointerId);
      if (!plot.hasPointerCapture(event.pointerId) || !this.#lastRound) return;
      const { left, width } = plot.getBoundingClientRect();
      seek(Math.round(this.#lastRound * Math.min(Math.max((event.clientX - left) / width, 0), 1)));
    };
    plot.addEventListener("pointerdown", scrub);
    plot.addEventListener("pointermove", scrub);
  }

  /** @param {Series} series */
  plot({ rounds, food }) {
    this.#lastRound = rounds[rounds.length - 1];
    const top = 1.08 * Math.max(1, ...food.flat());
    food.forEach((amounts, colour) => {
      const points = amounts.map((amount, i) => `${rounds[i] / this.#lastRound},${1 - amount / top}`).join(" ");
      this.#lines[colour].setAttribute("points", points);
      this.#areas[colour].setAttribute("points", `0,1 ${points} 1,1`);
      write(this.#totals[colour], String(amounts.at(-1)));
    });
    const [red, black] = food.map((amounts) => amounts.at(-1));
    this.#plot.ariaLabel = `Food on each hill, which ends at ${red} for red and ${black} for black.`;
  }

  /**
   * @param {number} round
   * @param {boolean} current whether the plot is of this match
   */
  show(round, current) {
    const x = String(Math.min(round / (this.#lastRound || Infinity), 1));
    this.#now.setAttribute("x1", x);
    this.#now.setAttribute("x2", x);
    this.element.classList.toggle("stale", !current);
  }
}
