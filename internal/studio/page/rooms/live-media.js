// What the clip, the sound and MIDI share.

/**
 * Returns a way to ask for work. Asks that come while it is under way make one more run, so nothing queues.
 * @param {() => Promise<unknown>} work
 */
export function coalesced(work) {
  let busy = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (busy) return;
    busy = true;
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      busy = false;
    }
  };
}

/**
 * Says why a device could not be had.
 * @param {string} device
 * @param {unknown} error
 */
export function refusal(device, error) {
  switch (error instanceof Error && error.name) {
    case "NotAllowedError":
    case "SecurityError":
      return `the browser was not allowed to use ${device}: allow it in this site's settings, and try again`;
    case "NotFoundError":
      return `${device} could not be found: plug it in, and try again`;
    default:
      return `${device} could not be started: close anything else that uses it, and try again`;
  }
}

/**
 * Starts the camera or the microphone, until a signal aborts. It throws what to tell the person.
 * @param {string} device
 * @param {MediaStreamConstraints} constraints
 * @param {AbortSignal} signal
 */
export async function capture(device, constraints, signal) {
  if (!navigator.mediaDevices?.getUserMedia) {
    throw new Error(`this browser does not offer ${device} here: it needs a page on https or localhost`);
  }
  const stream = await navigator.mediaDevices.getUserMedia(constraints).catch((error) => {
    throw new Error(refusal(device, error));
  });
  whenAborted(signal, () => stream.getTracks().forEach((track) => track.stop()));
  return stream;
}

/**
 * Runs tidy once a signal has aborted, even if that was earlier.
 * @param {AbortSignal} signal
 * @param {() => void} tidy
 */
export function whenAborted(signal, tidy) {
  if (signal.aborted) tidy();
  else signal.addEventListener("abort", tidy);
}

/**
 * Gives a player a file until a signal aborts, and waits for its beginning.
 * @param {HTMLMediaElement} player
 * @param {File} file
 * @param {AbortSignal} signal
 */
export function load(player, file, signal) {
  const url = URL.createObjectURL(file);
  player.src = url;
  whenAborted(signal, () => {
    player.removeAttribute("src");
    player.load();
    URL.revokeObjectURL(url);
  });
  return new Promise((resolve, reject) => {
    player.addEventListener("loadeddata", resolve);
    player.addEventListener("error", reject);
  });
}

/** What to say of a file that the document names, and the browser has not got. */
export const missing = "this browser no longer has the file: choose it again, and the take goes on";

/** One source at a time. The one in use plays on until the next has opened, so a bad file costs nothing. */
export class SourceSwitcher {
  #current = new AbortController();
  #next = new AbortController();

  /** Abandons any source that is still opening, and returns the signal of a new one. */
  begin() {
    this.abandon();
    this.#next = new AbortController();
    return this.#next.signal;
  }

  abandon() {
    if (this.#next !== this.#current) this.#next.abort();
  }

  /** Ends the source in use, for the one that has opened. */
  switchOver() {
    this.#current.abort();
    this.#current = this.#next;
  }

  end() {
    this.#next.abort();
    this.#current.abort();
  }
}
