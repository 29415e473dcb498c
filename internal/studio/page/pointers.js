// The mouse, the wheel and fingers on the picture.

import { canvas, pixelAt } from "./picture.js";

/** @import { Gesture, Request } from "./types" */

/** A press that moves less than this, in pixels of the page, is a tap. */
const slack = 5;
const swipe = 24;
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
  let doing = "";
  let from = { clientX: 0, clientY: 0 };
  let span = 0;
  let turned = 0;
  const movable = () => gesture() === "pan" || gesture() === "draw";

  const middle = () => {
    const [a, b = a] = down.values();
    const apart = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    return { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2, apart };
  };
  const startDrawing = () => {
    doing = "draw";
    send({ kind: "down", ...pixelAt(from) });
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (!gesture() || (down.size > 0 && !movable())) return;
    if (doing === "draw") send({ kind: "up", ...pixelAt(middle()) });
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, event);
    from = middle();
    span = middle().apart;
    if (down.size > 1 || event.button !== 0) doing = movable() ? "pan" : "";
    else if (gesture() === "pan" || gesture() === "walk") doing = "tap";
    // A finger may be the first of a pinch, so it draws only once it moves or lifts.
    else if (event.pointerType === "touch") doing = "touch";
    else startDrawing();
  });

  canvas.addEventListener("pointermove", (event) => {
    if (!down.has(event.pointerId)) return;
    down.set(event.pointerId, event);
    const at = middle();
    const [dx, dy] = [at.clientX - from.clientX, at.clientY - from.clientY];
    if (Math.hypot(dx, dy) > slack) {
      if (doing === "tap") doing = gesture() === "walk" ? "swipe" : "pan";
      else if (doing === "touch") startDrawing();
    }
    if (doing === "draw") {
      send({ kind: "drag", ...pixelAt(at) });
    } else if (doing === "swipe" && Math.hypot(dx, dy) > swipe) {
      send(Math.abs(dx) > Math.abs(dy) ? { kind: "stride", x: Math.sign(dx) } : { kind: "stride", y: Math.sign(dy) });
      from = at;
    } else if (doing === "pan") {
      const [was, now] = [pixelAt(from), pixelAt(at)];
      send({ kind: "pan", x: was.x - now.x, y: was.y - now.y });
      from = at;
      const steps = span && at.apart && Math.trunc(Math.log(at.apart / span) / Math.log(zoomStep));
      if (steps) {
        send({ kind: "zoom", steps, ...now });
        span = at.apart;
      }
    }
  });

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (!down.delete(event.pointerId)) return;
    const lifted = event.type === "pointerup";
    if (doing === "touch" && lifted) startDrawing();
    if (doing === "draw") send({ kind: "up", ...pixelAt(lifted ? event : from) });
    else if (doing === "tap" && lifted) send({ kind: "tap", ...pixelAt(event) });
    if (down.size === 0) doing = "";
    else [from, span] = [middle(), 0];
  };
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);

  // The right button pans.
  canvas.addEventListener("contextmenu", (event) => {
    if (movable()) event.preventDefault();
  });

  canvas.addEventListener("wheel", (event) => {
    if (!movable()) return;
    event.preventDefault();
    // A trackpad's pinch comes as small turns with Ctrl held.
    turned -= event.deltaY * (event.deltaMode ? wheelNotch : event.ctrlKey ? 3 : 1);
    if (Math.abs(turned) < wheelNotch) return;
    send({ kind: "zoom", steps: Math.sign(turned), ...pixelAt(event) });
    turned = 0;
  }, { passive: false });
}
