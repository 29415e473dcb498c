import { makers } from "./controls.js";
import { arrange, find, listFacts, make, writeOrHide } from "./dom.js";

/** @import { Control, Section, State, Studio } from "./types" */

/**
 * What the panel's controls can ask of the room.
 * @typedef {Pick<Studio, "set" | "press" | "slot"> & {open(name: string, file: File): Promise<void>}} RoomActions
 */

const bar = find("#bar", HTMLElement);
const facts = find("#facts", HTMLElement);
const aside = find("#sections", HTMLElement);
const pane = find("#pane", HTMLElement);

/** A control on the page: its widget, hint and problem. */
class Field {
  /** The serial number of its last change, which the room may not have seen yet. */
  #sent = 0;
  #hint;
  #problem;
  #widget;

  /**
   * @param {Control} control
   * @param {RoomActions} studio
   * @param {Map<string, string>} pictures
   */
  constructor(control, studio, pictures) {
    const { name, kind } = control;
    this.control = control;
    this.id = `control-${name}`;
    this.#hint = make("p", { class: "hint", id: `${this.id}-hint` });
    this.#problem = make("p", { class: "problem", id: `${this.id}-problem`, role: "alert", hidden: "" });
    this.#widget = makers[kind]({
      id: this.id,
      set: (value, follows) => {
        this.#sent = studio.set(name, value, follows);
      },
      press: () => studio.press(name),
      open: (file) => void studio.open(name, file),
      slot: () => studio.slot(name),
      picture: (picture) => pictures.get(picture),
    });
    this.element = make("fieldset", { class: `control ${kind}`, role: "none", "data-name": name });
    this.element.append(...this.#widget.parts, this.#hint, this.#problem);
    this.input = this.element.querySelector(`#${CSS.escape(this.id)}`);
    this.input?.setAttribute("aria-describedby", `${this.#problem.id} ${this.#hint.id}`);
  }

  /**
   * @param {Control} control
   * @param {number} serial
   */
  show(control, serial) {
    if (control.value !== this.control.value) this.complain("");
    this.control = control;
    this.element.disabled = control.disabled ?? false;
    this.element.classList.toggle("half", control.half ?? false);
    writeOrHide(this.#hint, control.hint);
    const refusedText = control.kind === "text" && this.#problem.hidden !== true;
    this.#widget.show(control, serial >= this.#sent && !refusedText);
  }

  /** @param {string} text */
  complain(text) {
    writeOrHide(this.#problem, text);
    this.input?.setAttribute("aria-invalid", String(text !== ""));
  }

  forgetTyping() {
    this.complain("");
    this.input?.removeAttribute("data-typed");
  }

  forgetSerial() {
    this.#sent = 0;
  }
}

/** A room's controls and facts. Elements last as long as their controls, and so does the focus. */
export class Panel {
  /** @type {Map<string, Field>} */
  fields = new Map();
  /** @type {Map<string, {element: HTMLElement, body: HTMLElement}>} */
  #sections = new Map();
  /** @type {Map<string, HTMLElement>} */
  #slots = new Map([["pane", pane]]);
  /** @type {Map<string, string>} */
  #pictures = new Map();
  #studio;

  /** @param {RoomActions} studio */
  constructor(studio) {
    this.#studio = studio;
  }

  /**
   * @param {State} state
   * @param {number} serial
   */
  show(state, serial) {
    const earlier = this.fields;
    this.fields = new Map();
    /** @param {Control} control */
    const element = (control) => {
      let field = earlier.get(control.name);
      if (field?.control.kind !== control.kind) field = new Field(control, this.#studio, this.#pictures);
      this.fields.set(control.name, field);
      field.show(control, serial);
      return field.element;
    };
    arrange(bar, (state.bar ?? []).map(element));
    const sections = (state.sections ?? []).map((section) => {
      const parts = this.#section(section);
      arrange(parts.body, (section.controls ?? []).map(element));
      return parts.element;
    });
    arrange(aside, sections);
    listFacts(facts, state.facts ?? []);
  }

  /** @param {Section} section */
  #section({ title, folded }) {
    let parts = this.#sections.get(title);
    if (!parts) {
      const body = make("div", { class: "controls" });
      const summary = make("summary", {}, make("h2", {}, title));
      parts = { body, element: make("details", folded ? {} : { open: "" }, summary, body) };
      this.#sections.set(title, parts);
    }
    return parts;
  }

  /**
   * Shows a problem beside its control, and reports whether that can be seen.
   * @param {string} name
   * @param {string} text
   */
  complain(name, text) {
    const field = this.fields.get(name);
    if (!field || bar.contains(field.element)) return false;
    field.complain(text);
    const { top, bottom } = field.element.getBoundingClientRect();
    return field.element.checkVisibility() && bottom > 0 && top < innerHeight;
  }

  /** Lets every control show the room's own value again. */
  forgetTyping() {
    for (const field of this.fields.values()) field.forgetTyping();
  }

  /** @param {string} name */
  slot(name) {
    const element = this.#slots.get(name) ?? make("div");
    this.#slots.set(name, element);
    return element;
  }

  /**
   * @param {string} name
   * @param {import("./types").Bytes} png
   */
  keepPicture(name, png) {
    URL.revokeObjectURL(this.#pictures.get(name) ?? "");
    this.#pictures.set(name, URL.createObjectURL(new Blob([png], { type: "image/png" })));
  }

  /** @param {(control: Control) => boolean} test */
  find(test) {
    return [...this.fields.values()].find(({ control }) => !control.disabled && test(control));
  }

  close() {
    for (const element of [bar, facts, aside, pane]) element.replaceChildren();
    for (const url of this.#pictures.values()) URL.revokeObjectURL(url);
  }
}
