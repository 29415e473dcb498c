// The browser's part in the Live room: decoding and playing media, devices, and keys.

import { download } from "../exports.js";
import { canvas } from "../picture.js";
import { Clip } from "./live-clip.js";
import { Meter } from "./live-meter.js";
import { Midi } from "./live-midi.js";
import { Sound } from "./live-sound.js";

/** @import { Script, Studio } from "../types" */

/**
 * As in package liveroom.
 * @typedef {object} Extra
 * @property {number} take
 * @property {number} seconds
 * @property {boolean} playing
 * @property {[number, number]} size
 * @property {[number, number]} moving
 * @property {boolean} ffmpeg
 * @property {string[]} keys
 * @property {{levels: number[], struck: boolean[]} | null} meter
 */

/**
 * @param {Studio} studio
 * @returns {Script<Extra>}
 */
export function mount(studio) {
  const { signal } = studio;
  const [clip, sound, midi, meter] = [new Clip(studio), new Sound(studio), new Midi(studio), new Meter(studio.slot("meter"))];
  /** @type {string[]} */
  let keys = [];
  /** @type {Record<string, (() => unknown) | undefined>} */
  const starters = { camera: () => clip.startCamera(), microphone: () => sound.startMicrophone(), connect: () => midi.connect() };

  addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !keys.includes(key.toLowerCase())) return;
    if (target instanceof Element && target.matches("input[type=text], textarea, select")) return;
    event.preventDefault();
    studio.press(`key ${key}`);
  }, { signal });
  // Space would otherwise press whichever button had the focus.
  document.addEventListener("fullscreenchange", () => document.fullscreenElement && canvas.focus(), { signal });
  signal.addEventListener("abort", () => [clip, sound, midi].forEach((part) => part.stop()));

  return {
    started: () => [clip, sound, midi].forEach((part) => void part.announce()),
    state({ extra }) {
      keys = extra.keys;
      clip.follow(extra);
      sound.follow(extra);
      meter.show(extra.meter);
    },
    event(name, value, data) {
      if (name === "save") download(String(value), data);
    },
    press(name) {
      if (name === "no-clip") clip.stop();
      if (name === "no-sound") sound.stop();
      return Boolean(starters[name]?.());
    },
    file: (name, file) => Boolean(name === "clip" ? clip.open(file) : name === "sound" && sound.open(file)),
  };
}
