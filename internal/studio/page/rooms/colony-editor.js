// A textarea whose own text is transparent. Only the lines in sight are drawn under it,
// so colouring a long file costs no more than a short one.

import { hasModifier, make } from "../dom.js";
import { toast } from "../toast.js";

/** @import { Highlighter } from "./colony-highlight.js" */

/**
 * @typedef {object} Fault
 * @property {number} line 0 if it has none
 * @property {number} column in characters; 0 for the whole line
 * @property {string} message
 * @property {string[] | null} notes
 */

const indent = "    ";
/** An edit that can be undone is made a line at a time, and more would hold up the page. */
const maxShiftedLines = 200;

/**
 * Makes one numbered line.
 * @param {number} number
 * @param {(Node | string)[]} parts
 */
export function row(number, parts) {
  return make("div", { class: "row" }, make("b", {}, String(number)), make("code", {}, ...parts));
}

export class Editor {
  input = make("textarea", {
    id: "brain",
    wrap: "off",
    spellcheck: "false",
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    "aria-label": "The brain's source",
    "aria-describedby": "brain-status brain-keys",
  });
  #rows = make("div", { class: "rows", "aria-hidden": "true" });
  element = make("div", { class: "editor" }, this.#rows, this.input);
  /** What a phone's keyboard lacks or hides. */
  keys = make("div", { class: "symbols", role: "group", "aria-label": "Symbols to type" });
  #lines = [""];
  /** @type {Highlighter} */
  #highlight = (line) => [line];
  /** @type {Fault | null} */
  #fault = null;
  /** @type {number[]} */
  #marked = [];
  /** Tab indents only once the person has clicked or typed here, so that it can pass through. */
  #tabIndents = false;
  #frame = 0;

  /**
   * @param {() => void} edited
   * @param {AbortSignal} signal
   */
  constructor(edited, signal) {
    const { input } = this;
    for (const symbol of ["Tab", ..."{}()=\"/"]) {
      const key = make("button", { type: "button" }, symbol);
      // The text keeps the focus, and so the keyboard stays.
      key.addEventListener("mousedown", (event) => event.preventDefault());
      key.addEventListener("click", () => {
        input.focus();
        if (!this.#typeIndented(symbol)) type(symbol === "Tab" ? indent : symbol);
      });
      this.keys.append(key);
    }
    input.addEventListener("input", () => {
      // Ctrl+Z is the browser's from now on, until the text is replaced.
      input.dataset.typed = "";
      this.#reread();
      this.#keepInSight();
      edited();
    });
    input.addEventListener("scroll", () => this.#draw());
    input.addEventListener("keydown", (event) => this.#key(event));
    input.addEventListener("beforeinput", (event) => this.#keepIndent(event));
    input.addEventListener("pointerdown", () => {
      this.#tabIndents = true;
    });
    // A keyboard takes the lower half of a phone, so the text goes to the top.
    input.addEventListener("click", () => {
      if (this.keys.checkVisibility()) scrollBy(0, this.element.getBoundingClientRect().top);
    });
    input.addEventListener("blur", () => {
      this.#tabIndents = false;
    });
    const sizes = new ResizeObserver(() => {
      this.#keepInSight();
      this.#drawSoon();
    });
    sizes.observe(input);
    signal.addEventListener("abort", () => sizes.disconnect());
  }

  get text() {
    return this.input.value;
  }

  set text(text) {
    const { input } = this;
    const old = input.value;
    if (text === old) return;
    // The first difference is what an Undo has changed.
    let at = 0;
    while (text[at] === old[at]) at++;
    input.value = text;
    delete input.dataset.typed;
    input.setSelectionRange(at, at);
    input.scrollLeft = 0;
    this.#reread();
    this.#reveal(text.slice(0, at).split("\n").length);
  }

  /**
   * @param {Highlighter} highlight
   * @param {Fault | null} fault
   * @param {number[]} marked the followed ant's line, and others that share its state
   */
  show(highlight, fault, marked) {
    const moved = marked.length > 0 && marked[0] !== this.#marked[0];
    if (moved && document.activeElement !== this.input) this.#reveal(marked[0]);
    this.#highlight = highlight;
    this.#fault = fault;
    this.#marked = marked;
    this.input.ariaInvalid = String(fault !== null);
    this.#draw();
  }

  /** @param {Fault} fault */
  goTo({ line, column }) {
    const start = this.#lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    const at = start + before(this.#lines[line - 1] ?? "", column).length;
    this.input.setSelectionRange(at, at);
    this.input.focus();
    this.#reveal(line);
  }

  #reread() {
    this.#lines = this.input.value.split("\n");
    this.#fault = null;
    this.#marked = [];
    this.element.style.setProperty("--digits", String(Math.max(3, String(this.#lines.length).length)));
    this.#drawSoon();
  }

  get #lineHeight() {
    return parseFloat(getComputedStyle(this.input).lineHeight);
  }

  /** @param {number} line */
  #reveal(line) {
    const { scrollTop, clientHeight } = this.input;
    const top = (line - 1) * this.#lineHeight;
    const inSight = top >= scrollTop && top <= scrollTop + clientHeight - 3 * this.#lineHeight;
    if (!inSight) this.input.scrollTop = top - clientHeight / 2;
  }

  /** Scrolls to the caret, or else to the followed ant's line. Browsers do not, after an edit by script. */
  #keepInSight() {
    const { input } = this;
    if (document.activeElement !== input) {
      if (this.#marked.length > 0) this.#reveal(this.#marked[0]);
    } else if (input.selectionStart === input.selectionEnd) {
      let line = 0;
      for (let left = input.selectionEnd; line < this.#lines.length && left >= 0; line++) {
        left -= this.#lines[line].length + 1;
      }
      const least = (line + 3) * this.#lineHeight - input.clientHeight;
      const most = (line - 1) * this.#lineHeight;
      input.scrollTop = Math.min(Math.max(input.scrollTop, least), most);
    }
  }

  #drawSoon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    const { scrollTop, scrollLeft, clientHeight } = this.input;
    const height = this.#lineHeight;
    const first = Math.max(0, Math.floor(scrollTop / height) - 1);
    this.#rows.style.translate = `0 ${first * height - scrollTop}px`;
    this.#rows.style.setProperty("--scrolled", `${-scrollLeft}px`);
    const inSight = this.#lines.slice(first, first + Math.ceil(clientHeight / height) + 2);
    this.#rows.replaceChildren(...inSight.map((text, i) => this.#row(first + i + 1, text)));
  }

  /**
   * @param {number} number
   * @param {string} text
   */
  #row(number, text) {
    const element = row(number, this.#highlight(text));
    if (this.#marked.includes(number)) element.classList.add(number === this.#marked[0] ? "current" : "also");
    if (number === this.#fault?.line) {
      element.classList.add("faulty");
      element.lastElementChild?.append(underline(text, this.#fault.column));
      element.append(make("em", {}, this.#fault.message));
    }
    return element;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, shiftKey } = event;
    if (event.isComposing || hasModifier(event) || key === "Shift") return;
    if (key === "Tab" && !this.#tabIndents) return;
    this.#tabIndents = key !== "Escape";
    if (key !== "Tab") return;
    event.preventDefault();
    const { selectionStart: from, selectionEnd: to } = this.input;
    if (shiftKey || from !== to) this.#shift(from - this.#beforeSelection.length, shiftKey);
    else type(indent.slice(this.#beforeSelection.length % indent.length));
  }

  /** What the line has before the selection. */
  get #beforeSelection() {
    const text = this.input.value.slice(0, this.input.selectionStart);
    return text.slice(text.lastIndexOf("\n") + 1);
  }

  /** @param {InputEvent} event */
  #keepIndent(event) {
    const text = { insertLineBreak: "\n", insertText: event.data }[event.inputType];
    if (event.cancelable && this.#typeIndented(text)) event.preventDefault();
  }

  /**
   * Types a new line or a closing brace with its indent, and reports whether it has.
   * @param {string | null | undefined} text
   */
  #typeIndented(text) {
    if (text !== "\n" && text !== "}") return false;
    const lead = this.#beforeSelection;
    if (text === "\n") {
      type(`\n${/^[ \t]*/.exec(lead)?.[0]}${lead.trimEnd().endsWith("{") ? indent : ""}`);
      this.input.scrollLeft = 0;
    } else if (/^( {4})+$/.test(lead)) {
      this.#replace(this.input.selectionStart - indent.length, this.input.selectionEnd, "}");
    } else {
      return false;
    }
    return true;
  }

  /**
   * Indents the selected lines, or takes an indent away.
   * @param {number} start of the first
   * @param {boolean} back
   */
  #shift(start, back) {
    const { value, selectionStart: from, selectionEnd: to } = this.input;
    const lineEnd = value.indexOf("\n", Math.max(from, to - 1));
    const old = value.slice(start, lineEnd < 0 ? undefined : lineEnd);
    const shifted = back ? old.replace(/^( {1,4}|\t)/gm, "") : old.replace(/^(?=.)/gm, indent);
    if (shifted === old) return;
    if (old.split("\n").length > maxShiftedLines) return toast(`Indent up to ${maxShiftedLines} lines at a time.`);
    this.#replace(start, start + old.length, shifted);
    const caret = Math.max(start, from + shifted.length - old.length);
    if (from === to) this.input.setSelectionRange(caret, caret);
    else this.input.setSelectionRange(start, start + shifted.length);
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {string} text
   */
  #replace(from, to, text) {
    this.input.setSelectionRange(from, to);
    type(text);
  }
}

/**
 * Enters text at the selection, by the only way that the browser's undo knows of.
 * @param {string} text
 */
function type(text) {
  document.execCommand(text ? "insertText" : "delete", false, text);
}

/**
 * Returns what a line has before a column.
 * @param {string} text
 * @param {number} column
 */
function before(text, column) {
  return column ? [...text].slice(0, column - 1).join("") : text.slice(0, text.length - text.trimStart().length);
}

/**
 * Makes a mark under the word at a column.
 * @param {string} text
 * @param {number} column
 */
function underline(text, column) {
  const lead = before(text, column);
  const rest = text.slice(lead.length);
  const word = column ? /^("[^"]*"?|[\p{L}\p{N}_]+|.)/u.exec(rest)?.[0] : rest;
  return make("span", { class: "under" }, lead, make("u", {}, word || "\u00a0"));
}
