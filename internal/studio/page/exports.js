// The strip under the picture: the command that gives the same result, and its files.

import { changeDetector, find, make, writeOrHide, sentence, write } from "./dom.js";
import { icon } from "./icons.js";
import { copy } from "./toast.js";

/** @import { Bytes, Request, State } from "./types" */

const command = find("#command", HTMLElement);
const copyButton = find("#copy", HTMLButtonElement);
const format = find("#format", HTMLSelectElement);
const button = find("#download", HTMLButtonElement);
const inputs = find("#inputs", HTMLElement);
const problem = find("#export-problem", HTMLElement);
const formatsChanged = changeDetector();
const inputsChanged = changeDetector();
let exporting = false;

/** @param {(request: Request) => void} send */
export function watchExports(send) {
  copyButton.append(icon("copy"));
  copyButton.addEventListener("click", () => copy(command.textContent, "command"));
  format.addEventListener("change", () => {
    writeOrHide(problem);
    send({ kind: "choose", name: format.value });
  });
  button.addEventListener("click", ({ detail }) => {
    if (detail > 1) return; // the rest of a double click would cancel it
    writeOrHide(problem);
    send({ kind: exporting ? "cancel" : "export" });
  });
  inputs.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) send({ kind: "export", name: target.textContent });
  });
}

/**
 * @param {State} [state] none between rooms
 * @param {boolean} [settled] whether it takes every request into account
 */
export function showExports(state, settled) {
  if (!state) writeOrHide(problem);
  exporting = state?.exporting ?? false;
  if (state?.command) showCommand(state.command);
  else write(command, sentence(state?.obstacle ?? ""));
  command.classList.toggle("obstacle", !state?.command);
  copyButton.disabled = !state?.command;
  button.disabled = copyButton.disabled && !exporting;
  write(button, exporting ? "Cancel" : "Export");
  button.classList.toggle("working", exporting);
  const replaced = formatsChanged(state?.exports);
  if (replaced) format.replaceChildren(...(state?.exports ?? []).map(({ file, label }) => new Option(label, file)));
  if (state && (settled || replaced) && format.value !== state.export) format.value = state.export;
  if (inputsChanged(state?.inputs)) {
    inputs.hidden = !state?.inputs;
    inputs.replaceChildren("with", ...(state?.inputs ?? []).map(inputButton));
  }
}

/** @param {string} name */
function inputButton(name) {
  return make("button", { type: "button", title: `Save ${name}, which the command reads` }, name);
}

/**
 * Boxes each word, or flag and value, since a browser would break a line after any hyphen.
 * @param {string} line
 */
function showCommand(line) {
  // The even parts are the spaces between the boxes.
  const parts = line.split(/(-\S+ (?!-\D)\S+|\S+)/);
  if (command.childNodes.length !== parts.length) {
    command.replaceChildren(...parts.map((_, i) => (i % 2 ? make("span") : "")));
  }
  parts.forEach((part, i) => write(command.childNodes[i], part));
}

/** @param {string} text */
export function complainOfExport(text) {
  writeOrHide(problem, text);
}

/**
 * @param {string} name
 * @param {Bytes} data
 */
export function download(name, data) {
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
