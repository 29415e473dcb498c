import { changeDetector } from "../dom.js";
import { capture, load, refusal, SourceSwitcher, coalesced, whenAborted } from "./live-media.js";

/** @import { Studio } from "../types" */
/** @import { Extra } from "./live.js" */

// As in package liveroom.
const tapeRate = 44100;
const maxSeconds = 600;

/** Samples in each part of a file. */
const partLength = 1 << 19;
/** Batches from the microphone that wait for a busy room. Older ones are dropped. */
const maxBatches = 15;

/** @param {number} sample */
const sixteenBits = (sample) => Math.max(-32768, Math.min(32767, Math.round(sample * 32768)));

/** Plays a file or hears the microphone, and feeds the room the samples. The room finds the onsets. */
export class Sound {
  #studio;
  #switcher = new SourceSwitcher();
  /** @type {File | undefined} */
  #file;
  /** @type {HTMLAudioElement | undefined} */
  #player;
  #moved = changeDetector();
  #take = 0;
  #tellTime = coalesced(() => this.#studio.feed("clock", `${this.#take} ${this.#player?.currentTime}`));

  /** @param {Studio} studio */
  constructor(studio) {
    this.#studio = studio;
  }

  /** @param {File} file */
  async open(file) {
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
    if (signal.aborted) return;
    this.#switchOver(file);
    await this.#send(await stereo(decoded), file.name, signal);
    if (signal.aborted) return;
    this.#player = player;
    this.#moved(null);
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
    this.#file = undefined;
    this.#player = undefined;
  }

  /** Hands a new connection the file. */
  announce() {
    this.#player?.pause();
    return this.#file && this.open(this.#file);
  }

  /**
   * The file starts where the take is, and then the take keeps time with it.
   * @param {Extra} extra
   */
  follow({ take, playing, seconds }) {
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

  /** @param {File} [file] */
  #switchOver(file) {
    this.#switcher.switchOver();
    this.#file = file;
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

  /**
   * @param {Float32Array[]} channels
   * @param {string} name
   * @param {AbortSignal} signal
   */
  async #send([left, right], name, signal) {
    for (let from = 0; from < left.length && !signal.aborted; from += partLength) {
      const length = Math.min(partLength, left.length - from);
      const samples = new Int16Array(2 * length);
      for (let i = 0; i < length; i++) {
        samples[2 * i] = sixteenBits(left[from + i]);
        samples[2 * i + 1] = sixteenBits(right[from + i]);
      }
      await this.#studio.feed("sound", `${4 * from} ${4 * left.length} ${name}`, new Uint8Array(samples.buffer));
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
    this.#switchOver();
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
