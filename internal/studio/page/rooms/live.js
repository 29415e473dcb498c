// The browser's part in the Live room: decoding and playing media, devices, and keys.

import { hasModifier, isTyping } from "../dom.js";
import { download } from "../exports.js";
import { canvas } from "../picture.js";
import { Clip } from "./live-clip.js";
import { Meter } from "./live-meter.js";
import { Midi } from "./live-midi.js";
import { offerOverlay } from "./live-overlay.js";
import { Sound } from "./live-sound.js";

/** @import { Script, Studio } from "../types" */

/**
 * As in package liveroom.
 * @typedef {object} Extra
 * @property {string} clip
 * @property {string} sound
 * @property {boolean} silent
 * @property {number} take
 * @property {number} seconds
 * @property {boolean} playing
 * @property {[number, number]} size
 * @property {[number, number]} moving
 * @property {boolean} ffmpeg
 * @property {string[]} keys
 * @property {{levels: number[], struck: boolean[]} | null} meter
 * @property {import("../types").Setting[]} overlay
 */

/**
 * @param {Studio} studio
 * @returns {Script<Extra>}
 */
export function mount(studio) {
  const { signal } = studio;
  const clip = new Clip(studio);
  const sound = new Sound(studio);
  const midi = new Midi(studio);
  const meter = new Meter(studio.slot("meter"));
  const showOverlay = offerOverlay(studio.slot("overlay-address"));
  /** @type {string[]} */
  let keys = [];
  /** @type {Record<string, (() => unknown) | undefined>} */
  const starters = {
    camera: () => clip.startCamera(),
    microphone: () => sound.startMicrophone(),
    connect: () => midi.connect(),
  };

  /** @param {KeyboardEvent} event */
  function pressKey(event) {
    if (hasModifier(event) || isTyping(event) || !keys.includes(event.key.toLowerCase())) return;
    event.preventDefault();
    studio.press(`key ${event.key}`);
  }

  // Space would otherwise press whichever button had the focus.
  function focusFullScreen() {
    if (document.fullscreenElement) canvas.focus();
  }

  addEventListener("keydown", pressKey, { signal });
  document.addEventListener("fullscreenchange", focusFullScreen, { signal });
  signal.addEventListener("abort", () => [clip, sound, midi].forEach((part) => part.stop()));

  return {
    started: () => [clip, sound, midi].forEach((part) => void part.announce()),
    state({ extra }, serial) {
      keys = extra.keys;
      clip.follow(extra, serial);
      sound.follow(extra, serial);
      meter.show(extra.meter);
      showOverlay(extra.overlay);
    },
    event(name, value, data) {
      if (name === "save") download(String(value), data);
    },
    press(name) {
      if (name === "no-sound") sound.stop(); // the document does not hold the microphone
      const start = starters[name];
      start?.();
      return start !== undefined;
    },
    file(name, file) {
      if (name === "clip") void clip.open(file);
      if (name === "sound") void sound.open(file);
      return name === "clip" || name === "sound";
    },
  };
}
