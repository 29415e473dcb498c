// The worker that plays the room that it is named after. Its other half is Go's package worker.

import { run } from "./module.js";

/** @type {Uint8Array[]} */
const early = [];
/** @type {(message: Uint8Array) => unknown} */
let take = (message) => early.push(message);
onmessage = ({ data }) => take(new Uint8Array(data));

Object.assign(globalThis, {
  /** @param {typeof take} engine */
  listen(engine) {
    take = engine;
    for (const message of early.splice(0)) take(message);
  },

  /**
   * Returns what ends the command's worker, after which done is never called.
   * @param {unknown} job
   * @param {(fileOrComplaint: unknown) => void} done is called once at most
   */
  startCommand(job, done) {
    const worker = new Worker(new URL(`command.js${location.search}`, import.meta.url), { type: "module" });
    const stopped = new AbortController();
    const { signal } = stopped;
    const stop = () => {
      stopped.abort();
      worker.terminate();
    };
    /** @param {unknown} outcome */
    const finish = (outcome) => {
      stop();
      done(outcome);
    };
    /** @param {Event} event */
    const fail = (event) => {
      event.preventDefault(); // the room lives on
      finish("the export could not be made. Check the connection");
    };
    worker.addEventListener("message", ({ data }) => finish(data), { signal });
    worker.addEventListener("error", fail, { signal });
    worker.postMessage(job);
    return stop;
  },
});

void run(self.name);
