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
   * Has the page run a command, since Firefox now and then hangs a worker that starts another.
   * Returns what ends the command, after which done is never called.
   * @param {unknown} job
   * @param {(fileOrComplaint: unknown) => void} done is called once at most
   */
  startCommand(job, done) {
    const { port1: own, port2: port } = new MessageChannel();
    own.onmessage = ({ data }) => done(data);
    postMessage({ job, port }, { transfer: [port] });
    return () => {
      own.onmessage = null;
      own.postMessage("stop");
    };
  },
});

void run(self.name);
