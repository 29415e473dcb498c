// Each room's work, with its steps and files, outlasts the room and the page. The engine says what to keep.
// A tab has its own copy, so that two tabs never overwrite each other; a new tab starts from the latest.

import { find } from "./dom.js";
import { movedHistory } from "./moved.js";

/**
 * @typedef {{title: string, blob: Blob}} KeptFile
 * @typedef {{room: string, time: number, history: Blob, files: string[]}} StoredWork
 */

const main = find("main", HTMLElement);

/** How many tabs' work is kept for each room. */
const maxCopies = 8;

/** Begins the ID of a file that only the room's script has, such as a video. */
const ownPrefix = "own:";

const tab = nameTab();

/** A tab keeps its name through a reload. */
function nameTab() {
  try {
    sessionStorage["formic.1.tab"] ??= uniqueText();
    return sessionStorage["formic.1.tab"];
  } catch {
    return uniqueText();
  }
}

function uniqueText() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });
}

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @param {IDBTransactionMode} mode */
async function begin(mode) {
  database ??= (async () => {
    const request = indexedDB.open("formic", 1);
    request.addEventListener("upgradeneeded", () => {
      request.result.createObjectStore("work");
      request.result.createObjectStore("files");
    });
    const opened = await result(request);
    await moveLife(opened);
    return opened;
  })();
  const transaction = (await database).transaction(["work", "files"], mode);
  return { transaction, works: transaction.objectStore("work"), files: transaction.objectStore("files") };
}

/**
 * Gives the Life room its part of each tab's work in Levels. Both keep the files until they next save.
 * @param {IDBDatabase} opened
 */
async function moveLife(opened) {
  /** @param {IDBTransactionMode} mode */
  const store = (mode) => opened.transaction("work", mode).objectStore("work");
  const keys = (await result(store("readonly").getAllKeys())).map(String);
  for (const key of keys.filter((text) => text.startsWith("levels "))) {
    /** @type {StoredWork | undefined} */
    const stored = await result(store("readonly").get(key));
    const moved = stored && (await movedHistory(stored.history));
    if (!moved) continue;
    const works = store("readwrite");
    const lifeKey = key.replace("levels", "life");
    if (!keys.includes(lifeKey)) works.put({ ...stored, room: "life", history: moved.life }, lifeKey);
    await result(works.put({ ...stored, history: moved.levels }, key));
  }
}

/** One room's work. It is in memory too, so it outlasts the room even if the browser stores nothing. */
export class Work {
  /** @type {Blob | undefined} */
  history;
  /**
   * By their IDs.
   * @type {Map<string, KeptFile>}
   */
  files = new Map();
  /**
   * The script's files that no document has named yet.
   * @type {Map<string, KeptFile>}
   */
  #unnamed = new Map();
  /** Settles once the room's last engine has said all that it had to. */
  settled = Promise.resolve();
  #room;
  #report;
  #writing = false;
  #stale = false;

  /**
   * @param {string} room
   * @param {(trouble: string) => void} report is given "" when all is stored
   */
  constructor(room, report) {
    this.#room = room;
    this.#report = report;
    this.settled = this.#load().catch((error) => this.#fail(error));
  }

  get #key() {
    return `${this.#room} ${tab}`;
  }

  async #load() {
    const { works, files } = await begin("readonly");
    /** @type {StoredWork[]} */
    const all = await result(works.getAll());
    const latest = all.filter(({ room }) => room === this.#room).sort((a, b) => b.time - a.time)[0];
    /** @type {StoredWork | undefined} */
    const stored = (await result(works.get(this.#key))) ?? latest;
    this.history = stored?.history;
    for (const id of stored?.files ?? []) {
      const file = await result(files.get(id));
      if (file) this.files.set(id, file);
    }
  }

  get enginesFiles() {
    return [...this.files].filter(([id]) => !id.startsWith(ownPrefix)).map(([, file]) => file);
  }

  /**
   * @param {import("./types").Bytes} history
   * @param {string[]} needed the IDs of the engine's files
   */
  save(history, needed) {
    this.history = new Blob([history]);
    const text = new TextDecoder().decode(history);
    for (const [id, file] of this.#unnamed) {
      if (!text.includes(id)) continue;
      this.files.set(id, file);
      this.#unnamed.delete(id);
    }
    for (const id of this.files.keys()) {
      if (!(id.startsWith(ownPrefix) ? text : needed).includes(id)) this.files.delete(id);
    }
    void this.#write();
  }

  /** @param {File} file */
  keepOwn(file) {
    const id = ownPrefix + uniqueText();
    this.#unnamed.set(id, { title: file.name, blob: file });
    return id;
  }

  /** @param {string} id */
  own(id) {
    const file = this.files.get(id) ?? this.#unnamed.get(id);
    return file && new File([file.blob], file.title, { type: file.blob.type });
  }

  async #write() {
    this.#stale = true;
    if (this.#writing) return;
    this.#writing = true;
    main.dataset.storing = "";
    while (this.#stale) {
      this.#stale = false;
      await this.#writeOnce().then(() => this.#report(""), (error) => this.#fail(error));
    }
    this.#writing = false;
    delete main.dataset.storing;
  }

  async #writeOnce() {
    const { transaction, works, files } = await begin("readwrite");
    const done = new Promise((resolve, reject) => {
      transaction.addEventListener("complete", resolve);
      transaction.addEventListener("abort", () => reject(transaction.error));
    });
    const mine = new Map(this.files);
    const { history } = this;
    works.put({ room: this.#room, time: Date.now(), history, files: [...mine.keys()] }, this.#key);
    await Promise.all([done, this.#tidy(works, files, mine)]);
  }

  /**
   * Drops the oldest copies, and leaves just the files that some work needs.
   * @param {IDBObjectStore} works
   * @param {IDBObjectStore} files
   * @param {Map<string, KeptFile>} mine
   */
  async #tidy(works, files, mine) {
    const keys = await result(works.getAllKeys());
    /** @type {StoredWork[]} */
    const all = await result(works.getAll());
    const copies = all.filter(({ room }) => room === this.#room).sort((a, b) => b.time - a.time);
    const dropped = copies.slice(maxCopies);
    for (const work of dropped) works.delete(keys[all.indexOf(work)]);
    const kept = all.filter((work) => !dropped.includes(work));
    const needed = new Set(kept.flatMap((work) => work.files));
    const stored = (await result(files.getAllKeys())).map(String);
    for (const id of stored) if (!needed.has(id)) files.delete(id);
    for (const [id, { title, blob }] of mine) if (!stored.includes(id)) files.put({ title, blob }, id);
  }

  /** @param {unknown} error */
  #fail(error) {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    const state = full ? "is full" : "is off";
    this.#report(`This browser's store ${state}, so a reload would keep only what the link holds.`);
  }
}
