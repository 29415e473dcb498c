// The Colony room's editor and chart. The engine holds, compiles and plays the text; this keeps the drafts.

import { changeDetector, make, writeOrHide, sentence, write } from "../dom.js";
import { download } from "../exports.js";
import { icon } from "../icons.js";
import { Chart } from "./colony-chart.js";
import { desk, drafts, firstVisit } from "./colony-drafts.js";
import { Editor, row } from "./colony-editor.js";
import { highlighter } from "./colony-highlight.js";

/** @import { Script, Setting, Studio } from "../types" */
/** @import { Series } from "./colony-chart.js" */
/** @import { Draft } from "./colony-drafts.js" */
/** @import { Fault } from "./colony-editor.js" */
/** @import { Dialect, Highlighter } from "./colony-highlight.js" */

/**
 * As in package colonyroom.
 * @typedef {object} Extra
 * @property {string} dialect
 * @property {string} version
 * @property {boolean} checked
 * @property {Fault | null} fault
 * @property {string} summary
 * @property {string[] | null} warnings
 * @property {number[] | null} lines
 * @property {{file: string, dialect: string, first: number, line: number, lines: string[] | null} | null} excerpt
 * @property {number} round
 * @property {boolean} charted
 */

/** In milliseconds: the pause after which text is compiled, and the one that ends a step. */
const typingPause = 300;
const stepPause = 2000;
const maxText = 1 << 20;
const dateFormat = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

/** @param {string} text */
const paragraph = (text) => make("p", {}, text);

/** The pane: the editor, the choice of drafts above it, and the compiler's messages below. */
class Pane {
  /** @type {Record<string, Highlighter | undefined>} */
  highlighters = {};
  #chooser = make("select", { id: "drafts", "aria-label": "Your drafts" });
  #discard = make(
    "button",
    { id: "discard", type: "button", title: "Delete this draft", "aria-label": "Delete this draft" },
    icon("clear"),
  );
  #status = make("div", { id: "brain-status", role: "status" });
  #unsaved = make("p", { class: "problem", role: "alert", hidden: "" });
  #excerpt = make("div", { class: "excerpt", hidden: "" });
  #changed = {
    editor: changeDetector(),
    status: changeDetector(),
    excerpt: changeDetector(),
    drafts: changeDetector(),
  };
  #studio;
  #editor;
  /** The draft that is open, or "" while the text is a built-in brain's or a link's. */
  #id = "";
  #title = "";
  /** The draft's text, as this tab last knew it. */
  #saved = "";
  /** @type {Record<string, string>} */
  #libraries = {};
  /** Whether a new connection is to be given the editor's text. */
  #resuming = false;
  /** Of the last text that was typed and sent. */
  #typed = { time: 0, lines: 0 };
  #dialect = "brain";
  #timer = 0;
  /** Names the editor's text to the room: "" for the room's own document, and otherwise a count of changes. */
  #version = "";
  #changes = 0;
  #pendingSends = 0;

  /** @param {Studio} studio */
  constructor(studio) {
    this.#studio = studio;
    this.#editor = new Editor(() => this.#edited(), studio.signal);
    const save = make("button", { id: "save-source", type: "button", title: "Save the source as a file" }, "Save");
    save.addEventListener("click", () => {
      download(`mine.${this.#dialect}`, new TextEncoder().encode(this.#editor.text));
    });
    this.#chooser.addEventListener("focus", () => this.#listDrafts());
    this.#chooser.addEventListener("change", () => this.#switchTo(drafts.find(this.#chooser.value)));
    this.#discard.addEventListener("click", () => {
      if (!confirm("Delete this draft?")) return;
      drafts.remove(this.#id);
      this.#open("", "a deleted draft", this.#editor.text);
      this.#switchTo(drafts.list()[0]);
    });
    const keys = make("p", { id: "brain-keys" }, "Tab indents. Esc, then Tab, leaves.");
    const header = make("div", { class: "drafts" }, this.#chooser, this.#discard, save);
    const footer = make("footer", {}, this.#status, keys, this.#unsaved);
    studio.slot("pane").append(header, this.#editor.element, this.#editor.keys, this.#excerpt, footer);
    // Whatever is done next, such as Undo or Export, is done to all that has been typed.
    const flush = () => this.#timer && this.#sendTyped();
    this.#editor.input.addEventListener("blur", flush);
    addEventListener("pointerdown", flush, { capture: true, signal: studio.signal });
    studio.signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /**
   * Goes on with the draft that was last typed in, which may be newer than the stored work. A link comes first,
   * unless it only lacks that draft for its length.
   * @param {Setting[] | undefined} link
   */
  starting(link) {
    const first = firstVisit();
    const rest = link?.filter(({ name }) => name !== "omitted");
    const draft = desk.get() ?? (first && !link ? drafts.list()[0] : undefined);
    if (this.#title) this.#resuming = this.#version !== "";
    else this.#resuming = draft !== undefined && (!link || (first && rest?.length !== link.length));
    if (this.#resuming && draft && !this.#title) this.#open(draft.id, draft.title, drafts.text(draft.id));
    return this.#resuming ? rest : link;
  }

  started() {
    if (!this.#resuming) return;
    this.#resuming = false;
    this.#newVersion();
    void this.#send();
  }

  /**
   * Shows a text that the room has been given. Undo leaves its draft as it is, until something is typed.
   * @param {{title: string, own: boolean, draft: string}} news
   * @param {string} text
   */
  receive({ title, own, draft: id }, text) {
    // The editor's own text is on its way, and will replace this one.
    if (this.#pendingSends > 0) return;
    const draft = drafts.find(id) ?? drafts.holding(text);
    const saved = draft?.id === this.#id ? this.#saved : text;
    this.#open(draft?.id ?? "", draft?.title ?? (id ? "a deleted draft" : title), text);
    this.#saved = saved;
    this.#version = "";
    if (own) this.#saveDraft();
    if (this.#id !== id) void this.#studio.feed("draft", this.#id);
    desk.set("");
  }

  /** @param {Record<string, string>} libraries the room's */
  share(libraries) {
    this.#libraries = libraries;
    if (this.#id && this.#editor.text === drafts.text(this.#id)) this.#warn(drafts.keepLibraries(this.#id, libraries));
  }

  /** @param {Extra} extra */
  show(extra) {
    const current = extra.checked && extra.version === this.#version;
    const fault = current ? extra.fault : null;
    const lines = current ? (extra.lines ?? []) : [];
    this.#dialect = extra.dialect;
    if (this.#changed.editor([extra.dialect, fault, lines, this.#version])) {
      this.#editor.show(this.#highlighter(extra.dialect), fault, lines);
    }
    this.#status.classList.toggle("stale", !current);
    if (current && this.#changed.status([fault, extra.summary, extra.warnings])) this.#showStatus(extra);
    if (current && this.#changed.excerpt(extra.excerpt)) this.#showExcerpt(extra.excerpt);
  }

  /** @param {string} dialect */
  #highlighter(dialect) {
    return this.highlighters[dialect] ?? ((/** @type {string} */ line) => [line]);
  }

  /**
   * @param {string} id
   * @param {string} title
   * @param {string} text
   */
  #open(id, title, text) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#typed.time = 0;
    this.#id = id;
    this.#title = title;
    this.#saved = text;
    this.#editor.text = text;
    this.#changed.editor(null);
    desk.set(id);
    this.#listDrafts();
  }

  /** @param {Draft} [draft] */
  #switchTo(draft) {
    if (!draft) return;
    this.#open(draft.id, draft.title, drafts.text(draft.id));
    this.#newVersion();
    this.#studio.press("new-step");
    const libraries = drafts.libraries(draft.id);
    this.#libraries = { ...this.#libraries, ...libraries };
    void this.#send();
    for (const [name, text] of Object.entries(libraries)) {
      void this.#studio.feed("library", name, new TextEncoder().encode(text));
    }
  }

  #newVersion() {
    this.#changes++;
    this.#version = String(this.#changes);
    this.#status.classList.add("stale");
  }

  #edited() {
    this.#saveDraft();
    this.#newVersion();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#sendTyped(), typingPause);
  }

  /** A step of typing ends at a pause, or with its line. */
  #sendTyped() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const last = this.#typed;
    this.#typed = { time: Date.now(), lines: this.#editor.text.split("\n").length };
    if (this.#typed.time - last.time > stepPause || this.#typed.lines !== last.lines) this.#studio.press("new-step");
    void this.#send();
  }

  #saveDraft() {
    // If another tab has changed this draft, both versions are kept.
    if (!this.#id || drafts.text(this.#id) !== this.#saved) this.#id = drafts.newId();
    this.#saved = this.#editor.text;
    this.#title ||= "a new brain";
    this.#warn(drafts.save(this.#id, this.#title, this.#saved) && drafts.keepLibraries(this.#id, this.#libraries));
    desk.set(this.#id);
    this.#listDrafts();
  }

  /** @param {boolean} safe */
  #warn(safe) {
    const warning = "The browser will not keep this draft. Save it as a file, or delete other drafts.";
    writeOrHide(this.#unsaved, safe ? "" : warning);
  }

  async #send() {
    this.#pendingSends++;
    // The room refuses what is over its limit, and need not be sent all of it.
    const text = this.#editor.text.slice(0, maxText + 1);
    void this.#studio.feed("draft", this.#id);
    await this.#studio.feed("text", this.#version, new TextEncoder().encode(text));
    this.#pendingSends--;
  }

  #listDrafts() {
    const choices = drafts.list().map(({ id, title, time }) => [`Draft from ${title}, ${dateFormat.format(time)}`, id]);
    const hint = choices.length > 0 ? " (your drafts are here)" : ": type to make it yours";
    if (!this.#id) choices.unshift([this.#title + hint, ""]);
    if (this.#changed.drafts(choices)) {
      this.#chooser.replaceChildren(...choices.map(([label, id]) => new Option(label, id)));
    }
    this.#chooser.value = this.#id;
    this.#discard.hidden = !this.#id;
  }

  /** @param {Extra} extra */
  #showStatus({ fault, summary, warnings }) {
    if (!fault) {
      this.#status.replaceChildren(make("p", { class: "good" }, summary), ...(warnings ?? []).map(paragraph));
      return;
    }
    const place = make("button", { type: "button", title: "Go there" });
    write(place, `Line ${fault.line}${fault.column ? `, column ${fault.column}` : ""}`);
    place.addEventListener("click", () => this.#editor.goTo(fault));
    this.#status.replaceChildren(
      make("p", { class: "problem" }, ...(fault.line ? [place, " ", fault.message] : [sentence(fault.message)])),
      ...[...(fault.notes ?? []), "An older brain plays on, and is the one in any export."].map(paragraph),
    );
  }

  /** @param {Extra["excerpt"]} excerpt */
  #showExcerpt(excerpt) {
    this.#excerpt.hidden = !excerpt;
    if (!excerpt) return;
    const highlight = this.#highlighter(excerpt.dialect);
    const rows = (excerpt.lines ?? []).map((text, i) => row(excerpt.first + i, highlight(text)));
    rows[excerpt.line - excerpt.first]?.classList.add("current");
    this.#excerpt.replaceChildren(paragraph(`The ant is in ${excerpt.file}`), make("div", { class: "rows" }, ...rows));
  }
}

/**
 * @param {Studio} studio
 * @returns {Script<Extra>}
 */
export function mount(studio) {
  const pane = new Pane(studio);
  const chart = new Chart((round) => studio.set("round", String(round)));
  studio.slot("chart").append(chart.element);
  return {
    starting: (link) => pane.starting(link),
    started: () => pane.started(),
    state({ extra }) {
      pane.show(extra);
      chart.show(extra.round, extra.charted);
    },
    event(name, value, data) {
      if (name === "chart") {
        chart.plot(/** @type {Series} */ (value));
      } else if (name === "document") {
        pane.receive(/** @type {Parameters<Pane["receive"]>[0]} */ (value), new TextDecoder().decode(data));
      } else if (name === "libraries") {
        pane.share(/** @type {Record<string, string>} */ (value));
      } else if (name === "vocabulary") {
        const dialects = /** @type {Record<string, Dialect>} */ (value);
        for (const [kind, dialect] of Object.entries(dialects)) pane.highlighters[kind] = highlighter(dialect);
      }
    },
  };
}
