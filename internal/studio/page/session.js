import { addressOf, writeAddress } from "./address.js";
import { Connection } from "./connection.js";
import { changeDetector, find, writeOrHide, sentence } from "./dom.js";
import { complainOfExport, download, showExports } from "./exports.js";
import { explainKeys } from "./keys.js";
import { Panel } from "./panel.js";
import { canvas, clearPicture, measureView, paint } from "./picture.js";
import { showNotice, showSteps, showStoreTrouble } from "./steps.js";
import { toast } from "./toast.js";
import { Work } from "./work.js";

/** @import { Bytes, Reply, Request, Script, Setting, State, Studio, Update } from "./types" */

const main = find("main", HTMLElement);
const caption = find("#caption", HTMLElement);
const lost = find("#lost", HTMLElement);
const whyLost = find("#lost span", HTMLElement);
const reconnect = find("#lost button", HTMLButtonElement);

/** Leaves space for a header under package stage's limit of a message. */
const maxFile = 60 << 20;

/** The requests that leave a notice standing. */
const viewing = ["start", "view", "pan", "zoom", "slide", "choose"];

/** How long a room that is left may take to save, in milliseconds. */
const leavingTime = 3000;

/** @type {Map<string, Work>} */
const works = new Map();

/** The room that is open. It outlasts a lost connection, and gives the next one its work. */
export class Session {
  /** @type {State | undefined} */
  state;
  /** @type {Script} */
  #script = {};
  /** @type {Connection | undefined} */
  #connection;
  #work;
  /** The link that is still to be followed. */
  #link;
  /** Ends the wait for a room that is left to save. */
  #left = () => {};
  /** @type {Map<number, () => void>} */
  #pendingFeeds = new Map();
  #leaving = new AbortController();
  #viewChanged = changeDetector();
  #settings;
  /** What Reconnect does. */
  #retry = () => {};
  /** Of the last request that is shown. */
  #shownSerial = 0;
  /** Of the last request that the person made. */
  #sentSerial = 0;

  /**
   * @param {string} room
   * @param {Setting[]} settings of the address
   * @param {boolean} isLink whether they are someone's choice, and not just where the work was left
   */
  constructor(room, settings, isLink) {
    this.room = room;
    this.#settings = settings;
    this.#link = isLink ? settings : undefined;
    this.#work = works.get(room) ?? new Work(room, showStoreTrouble);
    works.set(room, this.#work);
    reconnect.addEventListener("click", () => this.#retry(), { signal: this.#leaving.signal });
    /** @type {Studio} */
    this.studio = {
      set: (name, value, follows) => this.#use({ kind: follows ? "slide" : "set", name, value }),
      press: (name) => this.#use({ kind: "press", name }),
      feed: (name, value, data) => this.#feed(name, value, data),
      complain: (name, text) => this.#complain(name, text),
      slot: (name) => this.panel.slot(name),
      keep: (file) => this.#work.keepOwn(file),
      kept: (id) => this.#work.own(id),
      signal: this.#leaving.signal,
    };
    /** @type {Panel} */
    this.panel = new Panel({
      ...this.studio,
      press: (name) => (this.#script.press?.(name) ? 0 : this.studio.press(name)),
      open: (name, file) => this.offer(name, file),
    });
  }

  get address() {
    return addressOf(this.room, this.#settings);
  }

  /** @param {boolean} hasScript */
  async enter(hasScript) {
    main.dataset.room = this.room;
    main.ariaBusy = "true";
    try {
      /** @type {{mount(studio: Studio): Script} | undefined} */
      const module = hasScript ? await import(`./rooms/${this.room}.js`) : undefined;
      await this.#work.settled;
      if (this.#leaving.signal.aborted) return;
      this.#script = module?.mount(this.studio) ?? {};
    } catch {
      this.#lose("the room could not be loaded. Is its server still running?", () => location.reload());
      return;
    }
    await this.#connect();
  }

  leave() {
    this.#leaving.abort();
    if (this.#connection?.open) this.#work.settled = this.#saveAndDisconnect(this.#connection);
    this.panel.close();
    showSteps();
    showNotice("");
    clearPicture();
    showExports();
    writeOrHide(caption);
    lost.hidden = true;
    delete main.dataset.shown;
  }

  /**
   * @param {Request} request
   * @param {Uint8Array} [data]
   */
  send(request, data) {
    if (!this.#connection?.open || this.#leaving.signal.aborted) return 0;
    if (!viewing.includes(request.kind)) showNotice("");
    main.ariaBusy = "true";
    main.dataset.shown &&= "some";
    this.#sentSerial = this.#connection.send(request, data);
    return this.#sentSerial;
  }

  resize() {
    const view = measureView();
    if (this.#viewChanged(view)) this.send({ kind: "view", view });
  }

  /**
   * Gives a file to the room's script, or else to the room.
   * @param {string} name
   * @param {File} file
   */
  async offer(name, file) {
    this.panel.complain(name, "");
    if (!this.#script.file?.(name, file)) await this.#sendFile(name, file);
  }

  /** @type {Studio["feed"]} */
  #feed(name, value, data) {
    return new Promise((resolve) => {
      if (!this.#connection?.open || this.#leaving.signal.aborted) {
        // Not at once, or a loop that feeds would spin.
        setTimeout(resolve, 250);
        return;
      }
      const serial = this.#connection.send({ kind: "feed", name, value }, data);
      this.#pendingFeeds.set(serial, resolve);
    });
  }

  async #connect() {
    lost.hidden = true;
    const { history, files } = await this.#readWork();
    if (this.#leaving.signal.aborted) return;
    const connection = new Connection(
      this.room,
      (reply, data) => this.#receive(reply, data),
      (why) => this.#lose(why, () => void this.#connect()),
    );
    this.#connection = connection;
    for (const field of this.panel.fields.values()) field.forgetSerial();
    for (const { title, data } of files) connection.send({ kind: "file", value: title }, data);
    const view = measureView();
    this.#viewChanged(view);
    // With nothing stored, the address is all that there is.
    const link = this.#link ?? (history || this.#settings.length === 0 ? undefined : this.#settings);
    this.send({ kind: "start", view, settings: this.#script.starting ? this.#script.starting(link) : link }, history);
    this.#script.started?.();
  }

  /** Whatever cannot be read is left out, and the engine says what it misses. */
  async #readWork() {
    /** @param {Blob | undefined} blob */
    const read = (blob) => blob?.arrayBuffer().then((buffer) => new Uint8Array(buffer), () => undefined);
    const files = [];
    for (const { title, blob } of this.#work.enginesFiles) files.push({ title, data: await read(blob) });
    return { history: await read(this.#work.history), files };
  }

  /** @param {Connection} connection */
  async #saveAndDisconnect(connection) {
    connection.send({ kind: "leave" });
    await new Promise((resolve) => {
      this.#left = () => resolve(undefined);
      setTimeout(resolve, leavingTime);
    });
    this.#disconnect();
  }

  #disconnect() {
    this.#connection?.close();
    for (const resolve of this.#pendingFeeds.values()) resolve();
    this.#pendingFeeds.clear();
  }

  /**
   * @param {string} why
   * @param {() => void} retry
   */
  #lose(why, retry) {
    this.#disconnect();
    this.#left();
    if (this.#leaving.signal.aborted) return;
    this.#script.lost?.();
    main.ariaBusy = "false";
    lost.hidden = false;
    whyLost.textContent = sentence(why);
    this.#retry = retry;
  }

  /**
   * @param {Request & {name: string}} request
   * @param {Uint8Array} [data]
   */
  #use(request, data) {
    this.panel.complain(request.name, "");
    return this.send(request, data);
  }

  /**
   * @param {string} name
   * @param {File} file
   */
  async #sendFile(name, file) {
    if (file.size > maxFile) {
      this.#complain(name, `${file.name} is over ${maxFile >> 20} MiB: use the command line for it`);
      return;
    }
    main.ariaBusy = "true";
    try {
      const data = new Uint8Array(await file.arrayBuffer());
      this.#use({ kind: "open", name, value: file.name }, data);
    } catch {
      main.ariaBusy = "false";
      this.#complain(name, `${file.name} cannot be read: choose it again`);
    }
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  #complain(name, text) {
    if (name === "export") complainOfExport(sentence(text));
    else if (!this.panel.complain(name, sentence(text))) toast(text.split("\n").map(sentence).join("\n"));
  }

  /**
   * @param {Reply} reply
   * @param {Bytes} data
   */
  #receive(reply, data) {
    if (reply.kind === "file") this.#work.files.set(reply.name, { title: reply.value ?? "", blob: new Blob([data]) });
    if (reply.kind === "left") this.#left();
    if (reply.kind === "save") {
      this.#link = undefined;
      this.#work.save(data, reply.value.files);
    }
    if (this.#leaving.signal.aborted) return;
    switch (reply.kind) {
      case "notice":
        showNotice(reply.value ?? "");
        break;
      case "reopened":
        this.panel.forgetTyping();
        this.#script.started?.();
        break;
      case "update": {
        // The engine draws no more until it hears that this is shown, and a hidden tab shows nothing.
        const connection = this.#connection;
        requestAnimationFrame(() => {
          if (connection?.open && !this.#leaving.signal.aborted) this.#show(connection, reply.value, data);
        });
        break;
      }
      case "problem":
        this.#complain(reply.name ?? "", reply.value);
        break;
      case "fed":
        this.#pendingFeeds.get(reply.value)?.();
        this.#pendingFeeds.delete(reply.value);
        break;
      case "picture":
        this.panel.keepPicture(reply.name, data);
        if (this.state) this.panel.show(this.state, this.#shownSerial);
        break;
      case "download":
        download(reply.name, data);
        break;
      case "event":
        this.#script.event?.(reply.name, reply.value, data);
    }
  }

  /**
   * @param {Connection} connection
   * @param {Update} update
   * @param {Bytes} pixels
   */
  #show(connection, update, pixels) {
    connection.send({ kind: "shown" });
    paint(update, pixels);
    const settled = update.serial >= this.#sentSerial;
    const changed = update.state || (settled && this.#shownSerial < this.#sentSerial);
    this.state = update.state ?? this.state;
    this.#shownSerial = update.serial;
    if (changed && this.state) {
      this.#settings = this.state.settings ?? [];
      writeAddress(this.address);
      this.panel.show(this.state, update.serial);
      showExports(this.state, settled);
      showSteps(this.state);
      explainKeys(this.state.gesture);
      writeOrHide(caption, this.state.caption);
      canvas.ariaLabel = this.state.alt;
      this.#script.state?.(this.state, update.serial);
    }
    main.dataset.shown = settled ? "all" : "some";
    main.ariaBusy = String(update.busy || !settled);
  }
}
