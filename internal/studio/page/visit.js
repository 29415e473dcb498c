import { addressOf, writeAddress } from "./address.js";
import { Connection } from "./connection.js";
import { changes, find, say, sentence } from "./dom.js";
import { complainOfExport, download, showExports } from "./exports.js";
import { explainKeys } from "./keys.js";
import { Panel } from "./panel.js";
import { canvas, clearPicture, measureView, paint } from "./picture.js";
import { toast } from "./toast.js";

/** @import { Bytes, Reply, Request, Script, Setting, State, Studio, Update } from "./types" */

const main = find("main", HTMLElement);
const caption = find("#caption", HTMLElement);
const lost = find("#lost", HTMLElement);
const whyLost = find("#lost span", HTMLElement);
const reconnect = find("#lost button", HTMLButtonElement);

/** Leaves space for a header under package stage's limit of a message. */
const maxFile = 60 << 20;

/** One stay in a room. It outlasts a lost connection, and gives the next one its settings and files. */
export class Visit {
  /** @type {State | undefined} */
  state;
  /** @type {Script} */
  #script = {};
  /** @type {Connection | undefined} */
  #connection;
  /**
   * All that were handed over, in order. The controls say which are in use.
   * @type {{name: string, file: File}[]}
   */
  #files = [];
  /** @type {Map<number, () => void>} */
  #feeding = new Map();
  #leaving = new AbortController();
  #viewChanged = changes();
  #settings;
  /** What Reconnect does. */
  #retry = () => {};
  /** Of the last request that is shown, and of the last that the person made. */
  #serial = 0;
  #asked = 0;

  /**
   * @param {string} room
   * @param {Setting[]} settings
   */
  constructor(room, settings) {
    this.room = room;
    this.#settings = settings;
    reconnect.addEventListener("click", () => this.#retry(), { signal: this.#leaving.signal });
    /** @type {Studio} */
    this.studio = {
      set: (name, value) => this.#use({ kind: "set", name, value }),
      press: (name) => this.#use({ kind: "press", name }),
      feed: (name, value, data) => new Promise((resolve) => {
        if (this.#connection?.open) this.#feeding.set(this.#connection.send({ kind: "feed", name, value }, data), resolve);
        // Not at once, or a loop that feeds would spin.
        else setTimeout(resolve, 250);
      }),
      complain: (name, text) => this.#complain(name, text),
      slot: (name) => this.panel.slot(name),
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

  /** @param {() => Promise<{mount(studio: Studio): Script<never>}>} [load] the room's own script */
  async enter(load) {
    main.dataset.room = this.room;
    main.ariaBusy = "true";
    try {
      const module = await load?.();
      if (this.#leaving.signal.aborted) return;
      this.#script = /** @type {Script} */ (module?.mount(this.studio) ?? {});
    } catch {
      this.#lose("the room could not be loaded. Is its server still running?", () => location.reload());
      return;
    }
    this.#connect();
  }

  leave() {
    this.#leaving.abort();
    this.#hangUp();
    this.panel.close();
    clearPicture();
    showExports();
    say(caption);
    lost.hidden = true;
    delete main.dataset.shown;
  }

  /**
   * @param {Request} request
   * @param {Uint8Array} [data]
   */
  send(request, data) {
    if (!this.#connection?.open) return 0;
    main.ariaBusy = "true";
    main.dataset.shown &&= "some";
    return (this.#asked = this.#connection.send(request, data));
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
    if (!this.#script.file?.(name, file)) await this.#hand(name, file);
  }

  #connect() {
    lost.hidden = true;
    this.#connection = new Connection(this.room, (reply, data) => this.#receive(reply, data), (why) => this.#lose(why, () => this.#connect()));
    for (const field of this.panel.fields.values()) field.forgetSerial();
    const view = measureView();
    this.#viewChanged(view);
    this.send({ kind: "start", view, settings: this.#script.starting?.(this.#settings) ?? this.#settings });
    void this.#handAgain();
    this.#script.started?.();
  }

  async #handAgain() {
    // A control that takes several files lists them.
    const used = this.#files.filter(({ name, file }) => `, ${this.panel.fields.get(name)?.control.value}, `.includes(`, ${file.name}, `));
    for (const { name, file } of used) await this.#hand(name, file);
  }

  #hangUp() {
    this.#connection?.close();
    for (const resolve of this.#feeding.values()) resolve();
    this.#feeding.clear();
  }

  /**
   * @param {string} why
   * @param {() => void} retry
   */
  #lose(why, retry) {
    this.#hangUp();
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
  async #hand(name, file) {
    if (file.size > maxFile) return this.#complain(name, `${file.name} is over ${maxFile >> 20} MiB: use the command line for it`);
    main.ariaBusy = "true";
    try {
      this.#use({ kind: "open", name, value: file.name }, new Uint8Array(await file.arrayBuffer()));
      this.#files = [...this.#files.filter((old) => old.name !== name || old.file.name !== file.name), { name, file }];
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
    else if (!this.panel.complain(name, sentence(text))) toast(sentence(text));
  }

  /**
   * @param {Reply} reply
   * @param {Bytes} data
   */
  #receive(reply, data) {
    switch (reply.kind) {
      case "update": {
        // The engine draws no more until it hears that this is shown, and a hidden tab shows nothing.
        const connection = this.#connection;
        requestAnimationFrame(() => connection?.open && this.#show(connection, reply.value, data));
        break;
      }
      case "problem":
        this.#complain(reply.name ?? "", reply.value);
        break;
      case "fed":
        this.#feeding.get(reply.value)?.();
        this.#feeding.delete(reply.value);
        break;
      case "picture":
        this.panel.keepPicture(reply.name, data);
        if (this.state) this.panel.show(this.state, this.#serial);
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
    const settled = update.serial >= this.#asked;
    const news = update.state || (settled && this.#serial < this.#asked);
    this.state = update.state ?? this.state;
    this.#serial = update.serial;
    if (news && this.state) {
      this.#settings = this.state.settings ?? [];
      writeAddress(this.address);
      this.panel.show(this.state, update.serial);
      showExports(this.state, settled);
      explainKeys(this.state.gesture);
      say(caption, this.state.caption);
      canvas.ariaLabel = this.state.alt;
      this.#script.state?.(this.state, update.serial);
    }
    main.dataset.shown = settled ? "all" : "some";
    main.ariaBusy = String(update.busy || !settled);
  }
}
