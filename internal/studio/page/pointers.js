// The mouse, the wheel and fingers on the picture.

import { canvas, pixelAt } from "./picture.js";

/** @import { Gesture, Request } from "./types" */

/** A press that moves less than this, in pixels of the page, is a tap. */
const tapDistance = 5;
const swipeDistance = 24;
const wheelNotch = 60;
/** The engine's zoom stops are about this far apart. */
const zoomStep = Math.SQRT2;

/**
 * @param {() => Gesture} gesture
 * @param {(request: Request) => void} send
 */
export function watchPointers(gesture, send) {
  /** @type {Map<number, PointerEvent>} */
  const down = new Map();
  /** @type {"" | "tap" | "pan" | "draw" | "swipe" | "touch"} */
  let action = "";
  let from = { clientX: 0, clientY: 0 };
  let pinchWidth = 0;
  let wheelTravel = 0;
  const movable = () => gesture() === "pan" || gesture() === "draw";

  const middle = () => {
    const [a, b = a] = down.values();
    const apart = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    return { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2, apart };
  };
  const startDrawing = () => {
    action = "draw";
    send({ kind: "down", ...pixelAt(from) });
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (!gesture() || (down.size > 0 && !movable())) return;
    if (action === "draw") send({ kind: "up", ...pixelAt(middle()) });
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, event);
    from = middle();
    pinchWidth = middle().apart;
    if (down.size > 1 || event.button !== 0) action = movable() ? "pan" : "";
    else if (gesture() === "pan" || gesture() === "walk") action = "tap";
    // A finger may be the first of a pinch, so it draws only once it moves or lifts.
    else if (event.pointerType === "touch") action = "touch";
    else startDrawing();
  });

  canvas.addEventListener("pointermove", (event) => {
    if (!down.has(event.pointerId)) return;
    down.set(event.pointerId, event);
    const at = middle();
    const dx = at.clientX - from.clientX;
    const dy = at.clientY - from.clientY;
    if (Math.hypot(dx, dy) > tapDistance) {
      if (action === "tap") action = gesture() === "walk" ? "swipe" : "pan";
      else if (action === "touch") startDrawing();
    }
    if (action === "draw") {
      send({ kind: "drag", ...pixelAt(at) });
    } else if (action === "swipe" && Math.hypot(dx, dy) > swipeDistance) {
      const direction = Math.abs(dx) > Math.abs(dy) ? { x: Math.sign(dx) } : { y: Math.sign(dy) };
      send({ kind: "stride", ...direction });
      from = at;
    } else if (action === "pan") {
      const was = pixelAt(from);
      const now = pixelAt(at);
      send({ kind: "pan", x: was.x - now.x, y: was.y - now.y });
      from = at;
      const steps = pinchWidth && at.apart && Math.trunc(Math.log(at.apart / pinchWidth) / Math.log(zoomStep));
      if (steps) {
        send({ kind: "zoom", steps, ...now });
        pinchWidth = at.apart;
      }
    }
  });

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (!down.delete(event.pointerId)) return;
    const lifted = event.type === "pointerup";
    if (action === "touch" && lifted) startDrawing();
    if (action === "draw") send({ kind: "up", ...pixelAt(lifted ? event : from) });
    else if (action === "tap" && lifted) send({ kind: "tap", ...pixelAt(event) });
    if (down.size === 0) {
      action = "";
      return;
    }
    from = middle();
    pinchWidth = 0;
  };
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);

  // The right button pans.
  canvas.addEventListener("contextmenu", (event) => {
    if (movable()) event.preventDefault();
  });

  /** @param {WheelEvent} event */
  const zoom = (event) => {
    if (!movable()) return;
    event.preventDefault();
    // A trackpad's pinch comes as small turns with Ctrl held.
    const perPixel = event.ctrlKey ? 3 : 1;
    wheelTravel -= event.deltaY * (event.deltaMode ? wheelNotch : perPixel);
    if (Math.abs(wheelTravel) < wheelNotch) return;
    send({ kind: "zoom", steps: Math.sign(wheelTravel), ...pixelAt(event) });
    wheelTravel = 0;
  };
  canvas.addEventListener("wheel", zoom, { passive: false });
}
