// Undo and Redo, and the notice of what a change has lost.

import { find, writeOrHide } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Request, State } from "./types" */

const undo = find("#undo", HTMLButtonElement);
const redo = find("#redo", HTMLButtonElement);
const reset = find("#reset", HTMLButtonElement);
const notice = find("#notice", HTMLElement);
const noticeText = find("#notice span", HTMLElement);
const noticeUndo = find("#notice button", HTMLButtonElement);
const unstored = find("#unstored", HTMLElement);

/** How long a notice stays, in milliseconds. Undo is in the header all the same. */
const noticeTime = 12_000;
let timer = 0;

/** @param {(request: Request) => void} send */
export function watchSteps(send) {
  for (const button of [undo, redo, reset]) {
    button.prepend(icon(button.id));
    button.addEventListener("click", () => send({ kind: button.id }));
  }
  noticeUndo.addEventListener("click", () => send({ kind: "undo" }));
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented) return;
    // Text that has not been entered yet is the browser's to undo.
    if (event.target instanceof Element && event.target.matches("[data-typed]")) return;
    if (key === "y" || (key === "z" && event.shiftKey)) send({ kind: "redo" });
    else if (key === "z") send({ kind: "undo" });
    else return;
    event.preventDefault();
  });
}

/** @param {State} [state] none between rooms */
export function showSteps(state) {
  undo.disabled = !state?.canUndo;
  redo.disabled = !state?.canRedo;
  reset.disabled = !state;
}

/** @param {string} text "" takes it away */
export function showNotice(text) {
  noticeText.textContent = text;
  notice.hidden = !text;
  clearTimeout(timer);
  if (text) timer = setTimeout(showNotice, noticeTime, "");
}

/** @param {string} trouble */
export function showStoreTrouble(trouble) {
  writeOrHide(unstored, trouble);
}
