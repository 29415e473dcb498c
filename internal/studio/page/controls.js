// One maker for each kind of control in package stage.

import { arrange, changeDetector, listFacts, make, writeOrHide, write } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Choice, Control } from "./types" */

/**
 * What a control can do.
 * @typedef {object} ControlActions
 * @property {string} id for its input
 * @property {(value: string, follows?: boolean) => void} set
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
// A browser has decided whether to scroll before a finger has gone so many pixels.
const scrollSlop = 20;

/** @type {Record<Control["kind"], (actions: ControlActions) => Widget>} */
export const makers = {
  text({ id, set }) {
    const label = make("label", { for: id });
    const input = make("input", {
      id,
      type: "text",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      maxlength: "20000",
    });
    let timer = 0;
    let previews = false;
    let previewed = false;
    let latest = "";
    const preview = () => {
      set(input.value, previewed);
      previewed = true;
    };
    const commit = () => {
      clearTimeout(timer);
      set(input.value, previewed);
      previewed = false;
      delete input.dataset.typed;
    };
    input.addEventListener("input", () => {
      input.dataset.typed = "";
      clearTimeout(timer);
      if (previews) timer = setTimeout(preview, typingPause);
    });
    input.addEventListener("keydown", (event) => {
      if (event.key === "Enter") commit();
      if (event.key === "Escape" && !previewed) {
        clearTimeout(timer);
        input.value = latest;
        delete input.dataset.typed;
      }
    });
    input.addEventListener("blur", () => {
      // Turning to another window is not leaving the field.
      if ("typed" in input.dataset && document.activeElement !== input) commit();
    });
    return {
      parts: [label, input],
      show(control, settled) {
        write(label, control.label);
        input.placeholder = control.shown ?? "";
        previews = control.preview ?? false;
        latest = control.value;
        // Writing a value drops the selection, which the next key may be meant to replace.
        const selected = document.activeElement === input && input.selectionStart !== input.selectionEnd;
        if (settled && !selected && !("typed" in input.dataset) && input.value !== latest) input.value = latest;
      },
    };
  },

  slider({ id, set }) {
    const label = make("label", { for: id });
    const input = make("input", { id, type: "range" });
    const output = make("span", { class: "reading", "aria-hidden": "true" });
    const fill = () => {
      const percent = (100 * (Number(input.value) - Number(input.min))) / (Number(input.max) - Number(input.min));
      input.style.setProperty("--share", `${percent || 0}%`);
    };
    let dragging = false;
    const send = () => {
      set(input.value, dragging);
      dragging = true;
    };
    /**
     * A finger moves the knob as it lands, but may have come to scroll the page. Nothing is sent until that is known.
     * @type {{x: number, value: string} | undefined}
     */
    let landed;
    const meant = () => {
      if (landed && landed.value !== input.value) send();
      landed = undefined;
    };
    input.addEventListener("pointerdown", (event) => {
      if (event.pointerType === "touch") landed = { x: event.clientX, value: input.value };
    });
    input.addEventListener("pointermove", (event) => {
      if (landed && Math.abs(event.clientX - landed.x) > scrollSlop) meant();
    });
    input.addEventListener("pointerup", meant);
    input.addEventListener("pointercancel", () => {
      if (landed) input.value = landed.value;
      landed = undefined;
      fill();
    });
    input.addEventListener("input", () => {
      fill();
      if (!landed) send();
    });
    // A key that is held down is one step, as a drag is.
    for (const event of ["pointerdown", "keyup", "blur"]) {
      input.addEventListener(event, () => {
        dragging = false;
      });
    }
    return {
      parts: [label, input, output],
      show(control, settled) {
        write(label, control.label);
        const reading = control.shown || control.value;
        write(output, reading);
        input.ariaValueText = reading;
        Object.assign(input, { min: control.min ?? 0, max: control.max ?? 0, step: control.step ?? 1 });
        if (settled && !landed) input.value = control.value;
        fill();
      },
    };
  },

  toggle({ id, set }) {
    const button = make("button", { id, type: "button", role: "switch" });
    const update = buttonUpdater(button);
    button.addEventListener("click", () => {
      button.ariaChecked = String(button.ariaChecked !== "true");
      set(button.ariaChecked === "true" ? "on" : "off");
    });
    return {
      parts: [button],
      show(control, settled) {
        update(control);
        if (settled) button.ariaChecked = String(control.value === "on");
      },
    };
  },

  select({ id, set }) {
    const label = make("label", { for: id });
    const select = make("select", { id });
    const changed = changeDetector();
    select.addEventListener("change", () => set(select.value));
    return {
      parts: [label, select],
      show({ label: text, choices = [], value }, settled) {
        write(label, text);
        if (changed(choices)) {
          select.replaceChildren(...choices.map((choice) => new Option(choice.label, choice.value)));
        }
        if (settled && select.value !== value) select.value = value;
      },
    };
  },

  segments: (actions) => radios(actions, (choice) => iconAndLabel(choice.icon, choice.label)),

  cards(actions) {
    return radios(actions, (choice) => {
      const src = actions.picture(choice.picture ?? "");
      const picture = src ? make("img", { src, alt: "" }) : make("i");
      return [picture, make("span", {}, choice.label), make("small", {}, choice.hint ?? "")];
    });
  },

  button({ id, press }) {
    const button = make("button", { id, type: "button" });
    button.addEventListener("click", press);
    return { parts: [button], show: buttonUpdater(button) };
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
    const title = make("strong");
    const text = make("p");
    const facts = make("dl");
    return {
      parts: [title, text, facts],
      show(control) {
        writeOrHide(title, control.label);
        writeOrHide(text, control.value);
        listFacts(facts, control.facts ?? []);
      },
    };
  },

  slot: ({ slot }) => ({ parts: [slot()], show() {} }),
};

/**
 * @param {string | undefined} name of the icon, if there is one
 * @param {string} label
 */
function iconAndLabel(name, label) {
  const words = make("span", {}, label);
  return name ? [icon(name), words] : [words];
}

/**
 * Returns what keeps a button's words and icon current.
 * @param {HTMLButtonElement} button
 * @returns {(control: Control) => void}
 */
function buttonUpdater(button) {
  const changed = changeDetector();
  return ({ label, icon: name, key, hint, primary = false }) => {
    if (!changed([label, name, key, hint, primary])) return;
    const keyName = key === " " ? "Space" : key?.toUpperCase();
    button.replaceChildren(...iconAndLabel(name, label));
    button.title = (hint ?? label) + (keyName ? ` (${keyName})` : "");
    button.ariaKeyShortcuts = keyName ?? null;
    button.classList.toggle("primary", primary);
  };
}

/**
 * @param {ControlActions} actions
 * @param {(choice: Choice) => Element[]} contents
 * @returns {Widget}
 */
function radios({ id, set, picture }, contents) {
  const label = make("span", { class: "label", id: `${id}-label` });
  const group = make("div", { id, class: "choices", role: "radiogroup", "aria-labelledby": label.id });
  /** @type {Map<string, ReturnType<typeof option>>} */
  let options = new Map();
  /** @param {string} value */
  const option = (value) => {
    const input = make("input", { type: "radio", name: id, value });
    input.addEventListener("click", () => set(value));
    return { element: make("label", {}, input), input, changed: changeDetector() };
  };
  return {
    parts: [label, group],
    show({ label: text, choices = [], value }, settled) {
      write(label, text);
      const earlier = options;
      options = new Map();
      for (const choice of choices) {
        const entry = earlier.get(choice.value) ?? option(choice.value);
        options.set(choice.value, entry);
        if (entry.changed([choice, picture(choice.picture ?? "")])) {
          arrange(entry.element, [entry.input, ...contents(choice)]);
          entry.element.title = choice.hint ? `${choice.label}: ${choice.hint}` : choice.label;
        }
        if (settled) entry.input.checked = choice.value === value;
      }
      arrange(
        group,
        [...options.values()].map((entry) => entry.element),
      );
    },
  };
}
