// The Colony room's editor and chart. The engine compiles and plays; this keeps the person's text.

import { changeDetector, make, writeOrHide, sentence, write } from "../dom.js";
import { download } from "../exports.js";
import { icon } from "../icons.js";
import { Chart } from "./colony-chart.js";
import { openDraft, drafts } from "./colony-drafts.js";
import { Editor, row } from "./colony-editor.js";
import { highlighter } from "./colony-highlight.js";

/** @import { Script, Setting, Studio } from "../types" */
/** @import { Series } from "./colony-chart.js" */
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

const typingPause = 300;
const maxText = 1 << 20;
const dateFormat = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

/** True until the room is first entered after a reload, when its address may lag behind the text. */
let reloaded = performance.getEntriesByType("navigation").some((entry) => {
  return "type" in entry && entry.type === "reload" && entry.name.includes("#colony");
});

/** @param {Setting[]} settings */
function brainNamed(settings) {
  return JSON.stringify(settings.filter(({ name }) => ["brain", "source", "edit", "omitted"].includes(name)));
}

/**
 * Returns the draft that the person is coming back to, if the address is not someone's link.
 * @param {Setting[]} settings
 */
function resumable(settings) {
  const last = openDraft.get();
  const all = drafts.list();
  const returning = reloaded || last?.named === brainNamed(settings);
  reloaded = false;
  if (last && returning) return all.find(({ id }) => id === last.id);
  return settings.length === 0 ? all[0] : undefined;
}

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
  #named = "";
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
    this.#chooser.addEventListener("change", () => {
      this.#switchTo(drafts.list().find(({ id }) => id === this.#chooser.value));
    });
    this.#discard.addEventListener("click", () => {
      if (!confirm("Delete this draft for good?")) return;
      drafts.remove(this.#id);
      this.#open("", "a deleted draft", this.#editor.text);
      this.#switchTo(drafts.list()[0]);
    });
    const keys = make("p", { id: "brain-keys" }, "Tab indents. Esc, then Tab, leaves.");
    const header = make("div", { class: "drafts" }, this.#chooser, this.#discard, save);
    const footer = make("footer", {}, this.#status, keys, this.#unsaved);
    studio.slot("pane").append(header, this.#editor.element, this.#excerpt, footer);
    studio.signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /**
   * Tells a new connection to expect the open draft, which may be newer than the address.
   * @param {Setting[]} settings
   */
  starting(settings) {
    const draft = this.#title ? undefined : resumable(settings);
    if (draft) this.#open(draft.id, draft.title, drafts.text(draft.id));
    if (!this.#id) return settings;
    return [...settings.filter(({ name }) => name !== "omitted"), { name: "draft", value: "on" }];
  }

  started() {
    if (!this.#id) return;
    this.#newVersion();
    void this.#send();
  }

  /**
   * Shows a text that the room has been given.
   * @param {{title: string, own: boolean}} document
   * @param {string} text
   */
  receive({ title, own }, text) {
    const draft = drafts.holding(text);
    this.#open(draft?.id ?? "", draft?.title ?? title, text);
    this.#version = "";
    if (own) this.#saveDraft();
    // An older text has crossed this one on its way.
    if (this.#pendingSends > 0) void this.#send();
  }

  /**
   * @param {Extra} extra
   * @param {Setting[]} settings
   */
  show(extra, settings) {
    const named = brainNamed(settings);
    if (named !== this.#named) openDraft.set({ id: this.#id, named });
    this.#named = named;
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
    this.#id = id;
    this.#title = title;
    this.#saved = text;
    this.#editor.text = text;
    this.#changed.editor(null);
    openDraft.set({ id, named: this.#named });
    this.#listDrafts();
  }

  /** @param {import("./colony-drafts.js").Draft} [draft] */
  #switchTo(draft) {
    if (!draft) return;
    this.#open(draft.id, draft.title, drafts.text(draft.id));
    this.#newVersion();
    void this.#send();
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
    this.#timer = setTimeout(() => this.#send(), typingPause);
  }

  #saveDraft() {
    // If another tab has changed this draft, both versions are kept.
    if (!this.#id || drafts.text(this.#id) !== this.#saved) this.#id = drafts.newId();
    this.#saved = this.#editor.text;
    this.#title ||= "a new brain";
    const safe = drafts.save(this.#id, this.#title, this.#saved);
    const warning = "The browser will not keep this draft. Save it as a file, or delete other drafts.";
    writeOrHide(this.#unsaved, safe ? "" : warning);
    openDraft.set({ id: this.#id, named: this.#named });
    this.#listDrafts();
  }

  async #send() {
    this.#pendingSends++;
    // The room refuses what is over its limit, and need not be sent all of it.
    const text = this.#editor.text.slice(0, maxText + 1);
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
      ...[...(fault.notes ?? []), "The last good brain plays on."].map(paragraph),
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
    starting: (settings) => pane.starting(settings ?? []),
    started: () => pane.started(),
    state({ extra, settings }) {
      pane.show(extra, settings ?? []);
      chart.show(extra.round, extra.charted);
    },
    event(name, value, data) {
      if (name === "chart") {
        chart.plot(/** @type {Series} */ (value));
      } else if (name === "document") {
        pane.receive(/** @type {{title: string, own: boolean}} */ (value), new TextDecoder().decode(data));
      } else if (name === "vocabulary") {
        const dialects = /** @type {Record<string, Dialect>} */ (value);
        for (const [kind, dialect] of Object.entries(dialects)) pane.highlighters[kind] = highlighter(dialect);
      }
    },
  };
}
