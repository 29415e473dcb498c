import { changes, make } from "../dom.js";
import { capture, load, refusal, Succession, unqueued, whenAborted } from "./live-media.js";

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
  #turns = new Succession();
  /** @type {Source | undefined} */
  #source;
  /** @type {Extra | undefined} */
  #extra;
  /** Whether the room has still to be told of the source. */
  #news = false;
  #resized = changes();
  #retaken = changes();
  #context = /** @type {CanvasRenderingContext2D} */ (make("canvas").getContext("2d", { willReadFrequently: true }));
  #feed = unqueued(() => this.#sendFrame());

  /** @param {Studio} studio */
  constructor(studio) {
    this.#studio = studio;
  }

  /** @param {File} file */
  async open(file) {
    const signal = this.#turns.begin();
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
      this.#fail(`${file.name} is no picture or video that this browser can read: try a PNG, JPEG, MP4 or WebM`, signal);
    }
  }

  async startCamera() {
    const signal = this.#turns.begin();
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
    this.#turns.end();
    this.#source = undefined;
  }

  /** Hands the room the clip from its beginning, which starts a take. */
  announce() {
    this.#news = true;
    return this.#feed();
  }

  /** @param {Extra} extra */
  follow(extra) {
    this.#extra = extra;
    const [source, retaken] = [this.#source, this.#retaken(extra.take)];
    if (this.#resized(extra.size)) void this.announce();
    if (source?.kind !== "film" || this.#news) return;
    const video = /** @type {HTMLVideoElement} */ (source.image);
    const due = extra.seconds % video.duration;
    const drift = Math.abs(video.currentTime - due);
    if (retaken || (!video.seeking && Math.min(drift, video.duration - drift) > maxDrift)) video.currentTime = due;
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
    this.#turns.succeed();
    this.#source = source;
    void this.announce();
  }

  /**
   * @param {string} text
   * @param {AbortSignal} signal
   */
  #fail(text, signal) {
    if (signal.aborted) return;
    this.#turns.abandon();
    this.#studio.complain("clip", text);
  }

  async #sendFrame() {
    const [source, extra] = [this.#source, this.#extra];
    if (!source || !extra) return;
    const { kind, image, file } = source;
    if (this.#news) {
      const film = kind === "film" && extra.ffmpeg && file && file.size <= maxFilm ? await file.arrayBuffer().catch(() => undefined) : undefined;
      if (kind === "film") await rewind(/** @type {HTMLVideoElement} */ (image));
      if (source !== this.#source) return;
      this.#news = false;
      void this.#studio.feed("clip", `${kind} ${file?.name ?? "The camera"}`, film && new Uint8Array(film));
    }
    // It fills the frame, and is cropped evenly, as on the command line.
    const [width, height] = kind === "picture" ? (this.#extra ?? extra).size : (this.#extra ?? extra).moving;
    const [across, down] = image instanceof ImageBitmap ? [image.width, image.height] : [image.videoWidth, image.videoHeight];
    const scale = Math.max(width / across, height / down);
    const context = this.#context;
    if (context.canvas.width !== width || context.canvas.height !== height) Object.assign(context.canvas, { width, height });
    context.globalCompositeOperation = "copy";
    context.imageSmoothingQuality = kind === "picture" ? "high" : "low";
    context.drawImage(image, (width - across * scale) / 2, (height - down * scale) / 2, across * scale, down * scale);
    await this.#studio.feed("frame", `${width}x${height}`, new Uint8Array(context.getImageData(0, 0, width, height).data.buffer));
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
