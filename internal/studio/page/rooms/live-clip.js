import { changeDetector, make } from "../dom.js";
import { capture, load, missing, refusal, SourceSwitcher, coalesced, whenAborted } from "./live-media.js";

/** @import { Studio } from "../types" */
/** @import { Extra } from "./live.js" */

/**
 * @typedef {object} Source
 * @property {"picture" | "film" | "camera"} kind
 * @property {ImageBitmap | HTMLVideoElement} image
 * @property {File} [file]
 * @property {string} [id] by which the document names it
 */

/** A larger film would not fit in a message. */
const maxFilm = 60 << 20;
/** Milliseconds for a camera to find its exposure, since its first frame becomes the ground. */
const warmUp = 600;
/** Seconds by which a film may stray from the take. */
const maxDrift = 0.3;

/** Decodes a picture, a film or the camera, and feeds the room its frames. */
export class Clip {
  #studio;
  #switcher = new SourceSwitcher();
  /** @type {Source | undefined} */
  #source;
  /** @type {Extra | undefined} */
  #extra;
  /** The ID of the clip that is open, or opening. */
  #id = "";
  /** The serial number of the request that chose it. */
  #chosen = 0;
  /** Whether the room has still to be given the first frame. */
  #unannounced = false;
  #changed = changeDetector();
  #retaken = changeDetector();
  #canvas = make("canvas");
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d", { willReadFrequently: true }));
  #feed = coalesced(() => this.#sendFrame());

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
    try {
      const picture = await createImageBitmap(file).catch(() => undefined);
      if (picture) {
        whenAborted(signal, () => picture.close());
        return this.#use({ kind: "picture", image: picture, file, id }, signal);
      }
      const video = this.#video(signal);
      await load(video, file, signal);
      if (!video.videoWidth) throw new Error("it has only sound");
      this.#use({ kind: "film", image: video, file, id }, signal);
    } catch {
      const advice = "try a PNG, JPEG, MP4 or WebM";
      this.#fail(`${file.name} is no picture or video that this browser can read: ${advice}`, signal);
    }
  }

  async startCamera() {
    const signal = this.#switcher.begin();
    this.#studio.complain("clip", "");
    try {
      const stream = await capture("the camera", { video: { width: 1280, height: 720, frameRate: 30 } }, signal);
      const video = this.#video(signal);
      video.srcObject = stream;
      stream.getTracks()[0].onended = () => {
        this.stop();
        this.#studio.press("no-camera");
        this.#studio.complain("", "the camera has stopped");
      };
      await video.play().catch((error) => Promise.reject(new Error(refusal("the camera", error))));
      await new Promise((resolve) => setTimeout(resolve, warmUp));
      this.#use({ kind: "camera", image: video }, signal);
    } catch (error) {
      this.#fail(/** @type {Error} */ (error).message, signal);
    }
  }

  stop() {
    this.#switcher.end();
    this.#source = undefined;
  }

  /** A new room knows only the clip's name. */
  announce() {
    this.#chosen = 0;
    this.#changed(null);
  }

  /**
   * Opens whichever clip the document names, and keeps a film with the take.
   * @param {Extra} extra
   * @param {number} serial
   */
  follow(extra, serial) {
    if (serial < this.#chosen) return;
    this.#extra = extra;
    if (extra.clip !== this.#id) this.#reopen(extra.clip);
    const source = this.#source;
    const retaken = this.#retaken(extra.take);
    if (this.#changed([extra.clip, extra.size])) this.#sendFirst();
    if (source?.kind !== "film" || this.#unannounced) return;
    const video = /** @type {HTMLVideoElement} */ (source.image);
    const due = extra.seconds % video.duration;
    const drift = Math.abs(video.currentTime - due);
    const strayed = !video.seeking && Math.min(drift, video.duration - drift) > maxDrift;
    if (retaken || strayed) video.currentTime = due;
    // Playing is refused only when a pause has overtaken it.
    if (extra.playing && video.paused) video.play().catch(() => {});
    else if (!extra.playing) video.pause();
  }

  /** @param {string} id */
  #reopen(id) {
    this.stop();
    this.#id = id;
    const file = this.#studio.kept(id);
    this.#studio.complain("clip", file || id === "" || id === "camera" ? "" : missing);
    if (file) void this.open(file, id);
  }

  #sendFirst() {
    this.#unannounced = true;
    void this.#feed();
  }

  /** @param {AbortSignal} signal */
  #video(signal) {
    const video = Object.assign(make("video"), { muted: true, loop: true, playsInline: true, preload: "auto" });
    const watch = () => {
      if (signal.aborted) return;
      video.requestVideoFrameCallback(watch);
      if (this.#source?.image === video) void this.#feed();
    };
    watch();
    return video;
  }

  /**
   * @param {Source} source
   * @param {AbortSignal} signal
   */
  #use(source, signal) {
    if (signal.aborted) return;
    this.#switcher.switchOver();
    this.#source = source;
    if (source.id) return this.#sendFirst();
    const { kind, file } = source;
    source.id = file ? this.#studio.keep(file) : "camera";
    this.#id = source.id;
    this.#extra = undefined; // until the room has it
    this.#changed(null);
    this.#chosen = this.#studio.set("clip", `${kind} ${source.id} ${file?.name ?? "The camera"}`);
  }

  /**
   * @param {string} text
   * @param {AbortSignal} signal
   */
  #fail(text, signal) {
    if (signal.aborted) return;
    this.#switcher.abandon();
    this.#studio.complain("clip", text);
  }

  async #sendFrame() {
    const source = this.#source;
    const extra = this.#extra;
    if (!source || !extra) return;
    const { kind, image, file, id = "" } = source;
    const first = this.#unannounced;
    if (first) {
      const sendsFile = kind === "film" && extra.ffmpeg && file && file.size <= maxFilm;
      const film = sendsFile ? await file.arrayBuffer().catch(() => undefined) : undefined;
      if (kind === "film") await rewind(/** @type {HTMLVideoElement} */ (image));
      if (source !== this.#source) return;
      this.#unannounced = false;
      if (film) void this.#studio.feed("film", id, new Uint8Array(film));
    }
    const { size, moving } = this.#extra ?? extra;
    const [width, height] = kind === "picture" ? size : moving;
    const pixels = this.#pixels(source, width, height);
    await this.#studio.feed(first ? "first" : "frame", `${id} ${width}x${height}`, pixels);
  }

  /**
   * The source fills the frame, and is cropped evenly, as on the command line.
   * @param {Source} source
   * @param {number} width
   * @param {number} height
   */
  #pixels({ kind, image }, width, height) {
    const across = image instanceof ImageBitmap ? image.width : image.videoWidth;
    const down = image instanceof ImageBitmap ? image.height : image.videoHeight;
    const scale = Math.max(width / across, height / down);
    if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
    const context = this.#context;
    context.globalCompositeOperation = "copy";
    context.imageSmoothingQuality = kind === "picture" ? "high" : "low";
    context.drawImage(image, (width - across * scale) / 2, (height - down * scale) / 2, across * scale, down * scale);
    return new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
  }
}

/** @param {HTMLVideoElement} video */
async function rewind(video) {
  video.pause();
  if (video.currentTime === 0 || video.readyState === video.HAVE_NOTHING) return;
  const over = new AbortController();
  await new Promise((resolve) => {
    for (const type of ["seeked", "emptied", "error"]) video.addEventListener(type, resolve, { signal: over.signal });
    video.currentTime = 0;
  });
  over.abort();
}
