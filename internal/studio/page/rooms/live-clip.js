import { changeDetector, make } from "../dom.js";
import { capture, load, refusal, SourceSwitcher, coalesced, whenAborted } from "./live-media.js";

/** @import { Studio } from "../types" */
/** @import { Extra } from "./live.js" */

/**
 * @typedef {object} Source
 * @property {"picture" | "film" | "camera"} kind
 * @property {ImageBitmap | HTMLVideoElement} image
 * @property {File} [file]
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
  /** Whether the room has still to be told of the source. */
  #unannounced = false;
  #resized = changeDetector();
  #retaken = changeDetector();
  #canvas = make("canvas");
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d", { willReadFrequently: true }));
  #feed = coalesced(() => this.#sendFrame());

  /** @param {Studio} studio */
  constructor(studio) {
    this.#studio = studio;
  }

  /** @param {File} file */
  async open(file) {
    const signal = this.#switcher.begin();
    try {
      const picture = await createImageBitmap(file).catch(() => undefined);
      if (picture) {
        whenAborted(signal, () => picture.close());
        return this.#use({ kind: "picture", image: picture, file }, signal);
      }
      const video = this.#video(signal);
      await load(video, file, signal);
      if (!video.videoWidth) throw new Error("it has only sound");
      this.#use({ kind: "film", image: video, file }, signal);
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
        this.#studio.press("no-clip");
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

  /** Hands the room the clip from its beginning, which starts a take. */
  announce() {
    this.#unannounced = true;
    return this.#feed();
  }

  /** @param {Extra} extra */
  follow(extra) {
    this.#extra = extra;
    const source = this.#source;
    const retaken = this.#retaken(extra.take);
    if (this.#resized(extra.size)) void this.announce();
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
    void this.announce();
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
    const { kind, image, file } = source;
    if (this.#unannounced) {
      const sendsFile = kind === "film" && extra.ffmpeg && file && file.size <= maxFilm;
      const film = sendsFile ? await file.arrayBuffer().catch(() => undefined) : undefined;
      if (kind === "film") await rewind(/** @type {HTMLVideoElement} */ (image));
      if (source !== this.#source) return;
      this.#unannounced = false;
      void this.#studio.feed("clip", `${kind} ${file?.name ?? "The camera"}`, film && new Uint8Array(film));
    }
    const { size, moving } = this.#extra ?? extra;
    const [width, height] = kind === "picture" ? size : moving;
    await this.#studio.feed("frame", `${width}x${height}`, this.#pixels(source, width, height));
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
