import { refusal, coalesced } from "./live-media.js";

/** @import { Studio } from "../types" */

/** Messages that wait for a busy room. Older ones are dropped. */
const maxWaiting = 256;
/** Milliseconds of stillness that end a knob's turn, which is one step to undo. */
const turnGap = 700;

/** Feeds the room what MIDI devices send. The room knows what each knob is for. */
export class Midi {
  #studio;
  /** @type {MIDIAccess | undefined} */
  #access;
  /** @type {number[][]} */
  #waiting = [];
  #heard = -Infinity;
  #feed = coalesced(() => this.#studio.feed("midi", "", new Uint8Array(this.#waiting.splice(0).flat())));

  /** @param {Studio} studio */
  constructor(studio) {
    this.#studio = studio;
  }

  async connect() {
    const studio = this.#studio;
    studio.complain("connect", "");
    if (!navigator.requestMIDIAccess) {
      const advice = "use Chrome, Edge or Firefox, on https or localhost";
      studio.complain("connect", `this browser does not offer MIDI here: ${advice}`);
      return;
    }
    try {
      const access = await navigator.requestMIDIAccess();
      if (studio.signal.aborted) return;
      this.stop();
      this.#access = access;
      access.onstatechange = () => this.announce();
      await this.announce();
    } catch (error) {
      if (!studio.signal.aborted) studio.complain("connect", refusal("MIDI", error));
    }
  }

  /** Listens to every device, and tells the room their names. */
  async announce() {
    if (!this.#access) return;
    const inputs = [...this.#access.inputs.values()].filter((input) => input.state === "connected");
    for (const input of inputs) input.onmidimessage = ({ data }) => this.#hear(data);
    await this.#studio.feed("devices", inputs.map((input) => input.name || "a device").join("\n"));
  }

  stop() {
    if (!this.#access) return;
    this.#access.onstatechange = null;
    for (const input of this.#access.inputs.values()) {
      input.onmidimessage = null;
      void input.close();
    }
    this.#access = undefined;
  }

  /** @param {Uint8Array | null} message */
  #hear(message) {
    if (message?.length !== 3) return; // such as a clock's ticks
    if (performance.now() - this.#heard > turnGap) this.#studio.press("turn");
    this.#heard = performance.now();
    this.#waiting.push([...message]);
    if (this.#waiting.length > maxWaiting) this.#waiting.shift();
    void this.#feed();
  }
}
