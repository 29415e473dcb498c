// Plays the samples that the room sends, and tells it how far they have been heard.
// The protocol is in package musicroom.

/** @import { Bytes, Script, Studio } from "../types" */

// In seconds. An edit is heard after what is already queued, so little is, unless nobody can edit.
const shortestLead = 0.25;
const hiddenLead = 2;
/** For the first samples to reach the sound card. */
const startDelay = 0.06;
/** For a picture to be drawn and shown. */
const drawTime = 0.03;
/** For a sound card to wake. */
const longestStart = 4;

const fade = 0.012;

/** Sound without a break, queued end to end. It counts in frames. */
class Take {
  #received = 0;
  #heard = 0;
  /** @type {number | undefined} The context's frame at which the take began. */
  #origin;
  #lead = shortestLead;
  #context;
  #gate;

  /**
   * @param {number} number
   * @param {GainNode} output
   */
  constructor(number, output) {
    this.number = number;
    this.#context = /** @type {AudioContext} */ (output.context);
    this.#gate = new GainNode(this.#context);
    this.#gate.connect(output);
  }

  /** The take, the frames that have been heard, and those that are wanted. */
  get request() {
    const { currentTime, sampleRate, outputLatency, baseLatency } = this.#context;
    const played = this.#origin === undefined ? 0 : currentTime * sampleRate - this.#origin;
    const heard = played + (drawTime - (outputLatency || baseLatency)) * sampleRate;
    this.#heard = Math.max(this.#heard, Math.min(Math.floor(heard), this.#received));
    const wanted = Math.min(played, this.#received) + (document.hidden ? hiddenLead : this.#lead) * sampleRate;
    return `${this.number} ${this.#heard} ${Math.ceil(wanted)}`;
  }

  /**
   * @param {Bytes} bytes 16-bit stereo
   * @param {() => void} ended
   */
  queue(bytes, ended) {
    const { currentTime, sampleRate } = this.#context;
    const samples = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const buffer = new AudioBuffer({ length: bytes.length / 4, numberOfChannels: 2, sampleRate });
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let i = 0; i < channel.length; i++) channel[i] = samples.getInt16(4 * i + 2 * side, true) / 32768;
    }
    if (this.#origin === undefined || this.#origin + this.#received < currentTime * sampleRate) {
      // A machine that has once run dry keeps more in hand.
      if (this.#origin !== undefined) this.#lead = Math.min(2 * this.#lead, 1);
      const start = currentTime + startDelay;
      this.#origin = Math.ceil(start * sampleRate) - this.#received;
      // A take may begin in the middle of a note.
      this.#gate.gain.setValueAtTime(0, start).linearRampToValueAtTime(1, start + fade / 4);
    }
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#gate);
    source.onended = ended;
    source.start((this.#origin + this.#received) / sampleRate);
    this.#received += buffer.length;
  }

  stop() {
    this.#gate.gain.cancelScheduledValues(0).setTargetAtTime(0, this.#context.currentTime, fade);
    setTimeout(() => this.#gate.disconnect(), 10_000 * fade);
  }
}

/**
 * @param {Studio} studio
 * @returns {Script<{volume: number, rate: number} | undefined>}
 */
export function mount(studio) {
  /** @type {GainNode | undefined} */
  let output;
  /** @type {AudioContext | undefined} */
  let context;
  /** @type {Take | undefined} */
  let take;
  let rate = 0;
  let gain = 0;
  let frame = 0;
  let pulling = false;

  async function pull() {
    if (!take || pulling) return;
    pulling = true;
    await studio.feed("pull", take.request);
    pulling = false;
  }

  function eachFrame() {
    frame = requestAnimationFrame(eachFrame);
    void pull();
  }

  function silence() {
    cancelAnimationFrame(frame);
    take?.stop();
    take = undefined;
  }

  // A hidden tab has no frames and slow timers, but still hears of each buffer that ends.
  const timer = setInterval(pull, 250);
  document.addEventListener("visibilitychange", pull, { signal: studio.signal });
  studio.signal.addEventListener("abort", () => {
    clearInterval(timer);
    silence();
    setTimeout(() => context?.close(), 10_000 * fade);
  });

  return {
    lost: silence,
    state({ extra }) {
      if (!extra) return;
      rate = extra.rate;
      const wanted = (extra.volume / 100) ** 2;
      if (wanted !== gain) output?.gain.setTargetAtTime(wanted, output.context.currentTime, fade);
      gain = wanted;
    },
    // A browser lets sound start only during a click.
    press(name) {
      if (name !== "play") return false;
      try {
        // At the samples' own rate, buffers join exactly.
        context ??= new AudioContext({ sampleRate: rate });
      } catch {
        studio.complain("", "this browser cannot play sound: export it instead");
        return true;
      }
      if (!output) {
        output = new GainNode(context, { gain });
        output.connect(context.destination);
      }
      // With nothing to play through, Firefox waits for ever and says nothing.
      const advice = "the sound has not started: check the speakers, or export it instead";
      const waiting = setTimeout(() => studio.signal.aborted || studio.complain("", advice), longestStart * 1000);
      void context.resume().then(() => clearTimeout(waiting));
      return false;
    },
    event(name, number, data) {
      if (name === "sound" && take && number === take.number) take.queue(data, pull);
      if (name !== "take") return;
      silence();
      if (!number || !output) return;
      take = new Take(Number(number), output);
      eachFrame();
    },
  };
}
