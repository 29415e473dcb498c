// The keyboard on the picture. A cursor stands in for the pointer.

import { find, hasModifier, write } from "./dom.js";
import { canvas, frame, pixelAt } from "./picture.js";

/** @import { Gesture, Request } from "./types" */

const cursor = find("#cursor", HTMLElement);
const help = find("#keys", HTMLElement);

/** @type {Record<string, [number, number] | undefined>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number | undefined>} */
const zooms = { "+": 1, "=": 1, "-": -1 };

/** @type {Record<Gesture, string>} */
const helps = {
  "": "",
  pan: "Arrows pan, + and − zoom, and Enter picks what is in the middle.",
  draw: "Arrows move the cursor, Enter or Shift with an arrow draws, and + and − zoom.",
  sketch: "Arrows move the cursor, and Enter or Shift with an arrow draws.",
  walk: "Arrows walk.",
};

/** @param {Gesture} gesture */
export function explainKeys(gesture) {
  canvas.dataset.gesture = gesture;
  write(help, helps[gesture]);
}

/**
 * @param {() => Gesture} gesture
 * @param {(request: Request) => void} send
 */
export function watchKeys(gesture, send) {
  // From the middle of the picture, in pixels of the page.
  let right = 0;
  let below = 0;
  let drawing = false;

  const place = () => {
    const box = canvas.getBoundingClientRect();
    return pixelAt({ clientX: box.left + box.width / 2 + right, clientY: box.top + box.height / 2 + below });
  };
  const lift = () => {
    if (drawing) send({ kind: "up", ...place() });
    drawing = false;
  };
  const press = () => {
    if (!drawing) send({ kind: "down", ...place() });
    drawing = true;
  };
  /** @type {(n: number, length: number) => number} */
  const within = (n, length) => Math.max(1 - length / 2, Math.min(n, length / 2 - 1));

  canvas.addEventListener("keydown", (event) => {
    const arrow = arrows[event.key];
    const steps = zooms[event.key];
    const now = gesture();
    const draws = now === "draw" || now === "sketch";
    if (!now || hasModifier(event)) return;
    if (!draws) {
      right = 0;
      below = 0;
    }
    if (arrow && now === "walk") {
      send({ kind: "stride", x: arrow[0], y: arrow[1] });
    } else if (arrow && now === "pan") {
      const stride = Math.ceil(canvas.width / (event.shiftKey ? 4 : 32));
      send({ kind: "pan", x: arrow[0] * stride, y: arrow[1] * stride });
    } else if (arrow) {
      const stride = event.repeat ? 16 : 8;
      if (event.shiftKey) press();
      right = within(right + arrow[0] * stride, canvas.clientWidth);
      below = within(below + arrow[1] * stride, canvas.clientHeight);
      if (drawing) send({ kind: "drag", ...place() });
    } else if (event.key === "Enter" && draws) {
      press();
      lift();
    } else if (event.key === "Enter") {
      send({ kind: "tap", ...place() });
    } else if (steps && (now === "pan" || now === "draw")) {
      send({ kind: "zoom", steps, ...place() });
    } else {
      return;
    }
    event.preventDefault();
    cursor.hidden = now === "walk";
    cursor.style.translate = `${right}px ${below}px`;
  });
  // A choice that the pointer picked has the focus by chance, so the arrows are still the walker's.
  let pointed = false;
  const notePointer = () => {
    pointed = true;
  };
  addEventListener("pointerdown", notePointer, { capture: true });
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const arrow = arrows[key];
    if (key === "Tab") pointed = false;
    if (!arrow || gesture() !== "walk" || hasModifier(event) || !(target instanceof Element)) return;
    if (!target.matches(pointed ? "body, [type=radio], [type=checkbox]" : "body")) return;
    event.preventDefault();
    canvas.focus();
    send({ kind: "stride", x: arrow[0], y: arrow[1] });
  });
  canvas.addEventListener("keyup", (event) => {
    if (event.key === "Shift") lift();
  });
  const hideCursor = () => {
    lift();
    cursor.hidden = true;
  };
  canvas.addEventListener("blur", hideCursor);
  frame.addEventListener("pointerdown", hideCursor);
}
