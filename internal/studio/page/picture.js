import { find } from "./dom.js";
import { preferences } from "./preferences.js";

export const frame = find("#view", HTMLElement);
export const canvas = find("canvas", HTMLCanvasElement);
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

// As in package stage.
const maxSide = 4096;
const maxPixels = 1920 * 1200;

let smooth = false;

/** @returns {import("./types").View} */
export function measureView() {
  const width = Math.max(frame.clientWidth, 64);
  const height = Math.max(frame.clientHeight, 64);
  // A picture that is too large is drawn a whole number of times smaller, so cells stay sharp.
  const largest = Math.min(Math.sqrt(maxPixels / (width * height)), maxSide / Math.max(width, height));
  const ratio = devicePixelRatio / Math.ceil(devicePixelRatio / largest);
  return { width: Math.floor(width * ratio), height: Math.floor(height * ratio), ratio, ...preferences() };
}

/** Makes the canvas as large as fits the view. */
export function fitPicture() {
  const scale = Math.min(frame.clientWidth / canvas.width, frame.clientHeight / canvas.height);
  canvas.style.width = `${canvas.width * scale || 0}px`;
  canvas.style.height = `${canvas.height * scale || 0}px`;
  canvas.classList.toggle("blocky", !smooth && scale * devicePixelRatio > 0.99);
}

/**
 * @param {import("./types").Update} update
 * @param {import("./types").Bytes} pixels
 */
export function paint({ width, height, blocks, state }, pixels) {
  const resized = width !== canvas.width || height !== canvas.height;
  if (resized) Object.assign(canvas, { width, height });
  if (resized || (state && state.smooth !== smooth)) {
    smooth = state?.smooth ?? smooth;
    fitPicture();
  }
  let offset = pixels.byteOffset;
  for (let i = 0; blocks && i < blocks.length; i += 4) {
    const [x, y, w, h] = blocks.slice(i, i + 4);
    const block = new Uint8ClampedArray(pixels.buffer, offset, 4 * w * h);
    context.putImageData(new ImageData(block, w, h), x, y);
    offset += block.length;
  }
}

export function clearPicture() {
  canvas.width = 0;
  canvas.height = 0;
  fitPicture();
}

/**
 * Returns the pixel of the picture at a place in the window.
 * @param {{clientX: number, clientY: number}} at
 */
export function pixelAt({ clientX, clientY }) {
  const box = canvas.getBoundingClientRect();
  return {
    x: Math.floor(((clientX - box.left) * canvas.width) / box.width) || 0,
    y: Math.floor(((clientY - box.top) * canvas.height) / box.height) || 0,
  };
}
