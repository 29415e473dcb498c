// One maker for each kind of control in package stage.

import { arrange, changes, listFacts, make, say, write } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Choice, Control } from "./types" */

/**
 * What a control can do.
 * @typedef {object} Hands
 * @property {string} id for its input
 * @property {(value: string) => void} set
 * @property {() => void} press
 * @property {(file: File) => void} open
 * @property {() => HTMLElement} slot
 * @property {(name: string) => string | undefined} picture
 */

/**
 * A control's elements. `show` leaves what the person has entered alone unless it is `settled`.
 * @typedef {{parts: Element[], show(control: Control, settled: boolean): void}} Widget
 */

const typingPause = 350;

/** @type {Record<Control["kind"], (hands: Hands) => Widget>} */
export const makers = {
  text({ id, set }) {
    const label = make("label", { for: id });
    const input = make("input", { id, type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false", maxlength: "20000" });
    let timer = 0;
    let latest = "";
    const commit = () => {
      clearTimeout(timer);
      timer = 0;
      set(input.value);
    };
    input.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(commit, typingPause);
    });
    input.addEventListener("keydown", (event) => {
      if (event.key === "Enter") commit();
    });
    input.addEventListener("blur", () => {
      if (timer) commit();
      else if (input.ariaInvalid !== "true") input.value = latest;
    });
    return {
      parts: [label, input],
      show(control, settled) {
        write(label, control.label);
        input.placeholder = control.shown ?? "";
        latest = control.value;
        if (settled && document.activeElement !== input) input.value = latest;
      },
    };
  },

  slider({ id, set }) {
    const label = make("label", { for: id });
    const input = make("input", { id, type: "range" });
    const output = make("span", { class: "reading", "aria-hidden": "true" });
    const fill = () => input.style.setProperty("--share", `${(100 * (+input.value - +input.min)) / (+input.max - +input.min) || 0}%`);
    input.addEventListener("input", () => {
      fill();
      set(input.value);
    });
    return {
      parts: [label, input, output],
      show(control, settled) {
        write(label, control.label);
        write(output, (input.ariaValueText = control.shown || control.value));
        Object.assign(input, { min: control.min ?? 0, max: control.max ?? 0, step: control.step ?? 1 });
        if (settled) input.value = control.value;
        fill();
      },
    };
  },

  toggle({ id, set }) {
    const button = make("button", { id, type: "button", role: "switch" });
    const face = faceOf(button);
    button.addEventListener("click", () => {
      button.ariaChecked = String(button.ariaChecked !== "true");
      set(button.ariaChecked === "true" ? "on" : "off");
    });
    return {
      parts: [button],
      show(control, settled) {
        face(control);
        if (settled) button.ariaChecked = String(control.value === "on");
      },
    };
  },

  select({ id, set }) {
    const label = make("label", { for: id });
    const select = make("select", { id });
    const changed = changes();
    select.addEventListener("change", () => set(select.value));
    return {
      parts: [label, select],
      show({ label: text, choices = [], value }, settled) {
        write(label, text);
        if (changed(choices)) select.replaceChildren(...choices.map((choice) => new Option(choice.label, choice.value)));
        if (settled && select.value !== value) select.value = value;
      },
    };
  },

  segments: (hands) => radios(hands, (choice) => [...(choice.icon ? [icon(choice.icon)] : []), make("span", {}, choice.label)]),

  cards: (hands) => radios(hands, (choice) => {
    const src = hands.picture(choice.picture ?? "");
    return [src ? make("img", { src, alt: "" }) : make("i"), make("span", {}, choice.label), make("small", {}, choice.hint ?? "")];
  }),

  button({ id, press }) {
    const button = make("button", { id, type: "button" });
    button.addEventListener("click", press);
    return { parts: [button], show: faceOf(button) };
  },

  file({ id, open }) {
    const label = make("label", { for: id });
    const input = make("input", { id, type: "file" });
    const name = make("span");
    input.addEventListener("change", () => {
      if (input.files?.[0]) open(input.files[0]);
      input.value = "";
    });
    return {
      parts: [label, make("div", { class: "well" }, input, icon("file"), name)],
      show(control) {
        write(label, control.label);
        write(name, control.value || "Choose or drop a file");
        input.accept = control.accept ?? "";
        input.title = control.value;
      },
    };
  },

  note() {
    const [title, text, facts] = [make("strong"), make("p"), make("dl")];
    return {
      parts: [title, text, facts],
      show(control) {
        say(title, control.label);
        say(text, control.value);
        listFacts(facts, control.facts ?? []);
      },
    };
  },

  slot: ({ slot }) => ({ parts: [slot()], show() {} }),
};

/**
 * Returns what keeps a button's words and icon current.
 * @param {HTMLButtonElement} button
 * @returns {(control: Control) => void}
 */
function faceOf(button) {
  const changed = changes();
  return ({ label, icon: name, key, hint, primary = false }) => {
    if (!changed([label, name, key, hint, primary])) return;
    const keyName = key === " " ? "Space" : key?.toUpperCase();
    button.replaceChildren(...(name ? [icon(name)] : []), make("span", {}, label));
    button.title = (hint ?? label) + (keyName ? ` (${keyName})` : "");
    button.ariaKeyShortcuts = keyName ?? null;
    button.classList.toggle("primary", primary);
  };
}

/**
 * @param {Hands} hands
 * @param {(choice: Choice) => Element[]} face
 * @returns {Widget}
 */
function radios({ id, set, picture }, face) {
  const label = make("span", { class: "label", id: `${id}-label` });
  const group = make("div", { id, class: "choices", role: "radiogroup", "aria-labelledby": label.id });
  /** @type {Map<string, {element: HTMLLabelElement, input: HTMLInputElement, changed: (value: unknown) => boolean}>} */
  let options = new Map();
  /** @param {string} value */
  const option = (value) => {
    const input = make("input", { type: "radio", name: id, value });
    // A click, and not a change, so that picking a preset again restores it.
    input.addEventListener("click", () => set(value));
    return { element: make("label", {}, input), input, changed: changes() };
  };
  return {
    parts: [label, group],
    show({ label: text, choices = [], value }, settled) {
      write(label, text);
      const earlier = options;
      options = new Map();
      for (const choice of choices) {
        const o = earlier.get(choice.value) ?? option(choice.value);
        options.set(choice.value, o);
        if (o.changed([choice, picture(choice.picture ?? "")])) {
          arrange(o.element, [o.input, ...face(choice)]);
          o.element.title = choice.hint ? `${choice.label}: ${choice.hint}` : choice.label;
        }
        if (settled) o.input.checked = choice.value === value;
      }
      arrange(group, [...options.values()].map((o) => o.element));
    },
  };
}
