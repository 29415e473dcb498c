import { changeDetector } from "../dom.js";
import { capture, load, missing, refusal, SourceSwitcher, coalesced, whenAborted } from "./live-media.js";

/** @import { Studio } from "../types" */
/** @import { Extra } from "./live.js" */

// As in package liveroom.
const tapeRate = 44100;
const maxSeconds = 600;

/** Samples in each part of a file. */
const partLength = 1 << 20;
/** Batches from the microphone that wait for a busy room. Older ones are dropped. */
const maxBatches = 15;

/** @param {number} sample */
const sixteenBits = (sample) => Math.max(-32768, Math.min(32767, Math.round(sample * 32768)));

/** Plays a file or hears the microphone, and feeds the room the samples. The room finds the onsets. */
export class Sound {
  #studio;
  #switcher = new SourceSwitcher();
  /** The ID of the file that is open, or opening. */
  #id = "";
  /** The serial number of the request that chose it. */
  #chosen = 0;
  /**
   * Kept decoded, since a new room may need them again.
   * @type {Int16Array | undefined}
   */
  #samples;
  #unsent = false;
  #send = coalesced(() => this.#sendSamples());
  /** @type {HTMLAudioElement | undefined} */
  #player;
  #moved = changeDetector();
  #take = 0;
  #tellTime = coalesced(() => this.#studio.feed("clock", `${this.#take} ${this.#player?.currentTime}`));

  /** @param {Studio} studio */
  constructor(studio) {
    this.#studio = studio;
  }

  /**
   * @param {File} file
   * @param {string} [id] if the document has it already
   */
  async open(file, id) {
    const signal = this.#switcher.begin();
    const player = new Audio();
    const advice = "play it into the microphone, or use the command line";
    const tooLong = `${file.name} is over ${maxSeconds / 60} minutes long: ${advice}`;
    let decoded;
    try {
      await load(player, file, signal);
      // Some files do not say how long they are.
      if (Number.isFinite(player.duration) && player.duration > maxSeconds) return this.#fail(tooLong, signal);
      decoded = await new OfflineAudioContext(2, 1, tapeRate).decodeAudioData(await file.arrayBuffer());
    } catch {
      return this.#fail(`${file.name} is no sound that this browser can read: try a WAV or an MP3`, signal);
    }
    if (decoded.duration > maxSeconds) return this.#fail(tooLong, signal);
    const samples = interleaved(await stereo(decoded));
    if (signal.aborted) return;
    this.#switchOver(id ?? this.#studio.keep(file));
    this.#player = player;
    this.#samples = samples;
    this.#moved(null);
    if (id) void this.#send();
    else this.#chosen = this.#studio.set("sound", `${this.#id} ${file.name}`);
    this.#unsent = !id;
  }

  async startMicrophone() {
    const signal = this.#switcher.begin();
    this.#studio.complain("sound", "");
    try {
      // What suits a voice would flatten a beat.
      const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
      const stream = await capture("the microphone", { audio }, signal);
      await this.#listen(stream, signal).catch((error) => Promise.reject(new Error(refusal("the microphone", error))));
    } catch (error) {
      this.#fail(/** @type {Error} */ (error).message, signal);
    }
  }

  stop() {
    this.#switcher.end();
    this.#samples = undefined;
    this.#player = undefined;
  }

  /** A new room knows only the file's name. */
  announce() {
    this.#player?.pause();
    this.#moved(null);
    this.#chosen = 0;
    this.#unsent = true;
  }

  /**
   * Opens whichever file the document names. It starts where the take is, and then the take keeps time with it.
   * @param {Extra} extra
   * @param {number} serial
   */
  follow({ sound, silent, take, playing, seconds }, serial) {
    if (serial < this.#chosen) return;
    if (sound !== this.#id) this.#reopen(sound);
    if (silent && this.#unsent) void this.#send();
    const player = this.#player;
    if (!player) return;
    this.#take = take;
    if (this.#moved([take, playing])) {
      player.pause();
      if (!playing || seconds >= player.duration) return;
      player.currentTime = seconds;
      player.play().catch((error) => {
        if (error.name === "AbortError") return;
        this.#studio.complain("sound", "the browser would not play the sound: pause, and play again");
      });
    } else if (!player.paused && !player.seeking) {
      void this.#tellTime();
    }
  }

  /** @param {string} id */
  #reopen(id) {
    this.stop();
    this.#id = id;
    const file = this.#studio.kept(id);
    this.#studio.complain("sound", file || id === "" ? "" : missing);
    if (file) void this.open(file, id);
  }

  /** @param {string} id */
  #switchOver(id) {
    this.#switcher.switchOver();
    this.#id = id;
    this.#samples = undefined;
    this.#player = undefined;
  }

  /**
   * @param {string} text
   * @param {AbortSignal} signal
   */
  #fail(text, signal) {
    if (signal.aborted) return;
    this.#switcher.abandon();
    this.#studio.complain("sound", text);
  }

  async #sendSamples() {
    const samples = this.#samples;
    this.#unsent = false;
    for (let from = 0; samples && from < samples.length && samples === this.#samples; from += partLength) {
      const part = new Uint8Array(samples.slice(from, from + partLength).buffer);
      await this.#studio.feed("sound", `${this.#id} ${2 * from} ${samples.byteLength}`, part);
    }
  }

  /**
   * @param {MediaStream} stream
   * @param {AbortSignal} signal
   */
  async #listen(stream, signal) {
    const context = new AudioContext();
    whenAborted(signal, () => void context.close());
    await context.audioWorklet.addModule(new URL("live-worklet.js", import.meta.url));
    if (signal.aborted) return;
    const node = new AudioWorkletNode(context, "batches", {
      numberOfOutputs: 0,
      channelCount: 1,
      channelCountMode: "explicit",
    });
    context.createMediaStreamSource(stream).connect(node);
    this.#switchOver("");
    this.#chosen = this.#studio.press("no-sound");
    /** @type {Float32Array[]} */
    const batches = [];
    const feed = coalesced(async () => {
      const joined = batches.splice(0).flatMap((batch) => [...batch]);
      const samples = Int16Array.from(joined, sixteenBits);
      if (signal.aborted) return;
      await this.#studio.feed("microphone", String(context.sampleRate), new Uint8Array(samples.buffer));
    });
    node.port.onmessage = ({ data }) => {
      batches.push(data);
      if (batches.length > maxBatches) batches.shift();
      void feed();
    };
    stream.getTracks()[0].onended = () => {
      this.stop();
      this.#studio.press("no-sound");
      this.#studio.complain("", "the microphone has stopped");
    };
  }
}

/** @param {Float32Array[]} channels */
function interleaved([left, right]) {
  const samples = new Int16Array(2 * left.length);
  for (let i = 0; i < left.length; i++) {
    samples[2 * i] = sixteenBits(left[i]);
    samples[2 * i + 1] = sixteenBits(right[i]);
  }
  return samples;
}

/**
 * Returns a sound's left and right, with any other channels mixed in.
 * @param {AudioBuffer} buffer
 */
async function stereo(buffer) {
  if (buffer.numberOfChannels > 2) {
    const context = new OfflineAudioContext(2, buffer.length, tapeRate);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start();
    buffer = await context.startRendering();
  }
  return [buffer.getChannelData(0), buffer.getChannelData(buffer.numberOfChannels - 1)];
}
