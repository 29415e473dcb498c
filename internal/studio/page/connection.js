import { edition, isStatic } from "./site.js";

/** @import { Bytes, Reply, Request } from "./types" */

/**
 * @typedef {object} Transport
 * @property {(message: Bytes) => void} post
 * @property {() => void} close
 */

/** The server closes with this when it is no longer the version that gave this page. */
const outdated = 4000;

/** A connection to one room's engine: a WebSocket, or on the static site a worker. */
export class Connection {
  /** The number of the last request. */
  serial = 0;
  open = true;
  #transport;

  /**
   * @param {string} room
   * @param {(reply: Reply, data: Bytes) => void} receive
   * @param {(why: string) => void} lose
   */
  constructor(room, receive, lose) {
    /** @param {ArrayBuffer} message */
    const onMessage = (message) => {
      if (!this.open) return;
      const size = new DataView(message).getUint32(0, true);
      const header = new TextDecoder().decode(new Uint8Array(message, 4, size));
      receive(JSON.parse(header), new Uint8Array(message, 4 + size));
    };
    /** @param {string} why */
    const lost = (why) => {
      if (!this.open) return;
      this.close();
      lose(why);
    };
    const connect = isStatic ? startWorker : openSocket;
    this.#transport = connect(room, onMessage, lost);
  }

  /**
   * @param {Request} request
   * @param {Uint8Array} [data]
   */
  send(request, data = new Uint8Array()) {
    if (!this.open) return this.serial;
    if (request.kind !== "shown") this.serial++;
    const header = new TextEncoder().encode(JSON.stringify({ ...request, serial: this.serial }));
    const message = new Uint8Array(4 + header.length + data.length);
    new DataView(message.buffer).setUint32(0, header.length, true);
    message.set(header, 4);
    message.set(data, 4 + header.length);
    this.#transport.post(message);
    return this.serial;
  }

  close() {
    this.open = false;
    this.#transport.close();
  }
}

/**
 * @param {string} room
 * @param {(message: ArrayBuffer) => void} onMessage
 * @param {(why: string) => void} lost
 * @returns {Transport}
 */
function openSocket(room, onMessage, lost) {
  const { version } = document.documentElement.dataset;
  const socket = new WebSocket(new URL(`engine/${room}?version=${version}`, location.href.replace(/^http/, "ws")));
  /** @type {Bytes[]} */
  const early = [];
  socket.binaryType = "arraybuffer";
  socket.onopen = () => early.splice(0).forEach((message) => socket.send(message));
  socket.onmessage = (event) => onMessage(event.data);
  socket.onclose = ({ code, reason }) => {
    if (code === outdated) location.reload();
    else lost(reason || "the connection to formic is lost. Is formic studio still running?");
  };
  return {
    post(message) {
      if (socket.readyState === WebSocket.CONNECTING) early.push(message);
      else socket.send(message);
    },
    close() {
      // Closing a socket that is still opening is reported as an error.
      if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
      else socket.close();
    },
  };
}

/**
 * The worker sends messages as buffers, why it stopped as a string, and commands to run as objects.
 * @param {string} room
 * @param {(message: ArrayBuffer) => void} onMessage
 * @param {(why: string) => void} lost
 * @returns {Transport}
 */
function startWorker(room, onMessage, lost) {
  const worker = new Worker(`wasm/room.js?${edition}`, { type: "module", name: room });
  const closed = new AbortController();
  closed.signal.addEventListener("abort", () => worker.terminate());
  worker.onmessage = ({ data }) => {
    if (data instanceof ArrayBuffer) onMessage(data);
    else if (typeof data === "string") lost(data);
    else if (!closed.signal.aborted) runCommand(data, closed.signal);
  };
  worker.addEventListener("error", () => lost("the engine could not be started"));
  return { post: (message) => worker.postMessage(message, [message.buffer]), close: () => closed.abort() };
}

/**
 * Runs a command in a worker of its own, and posts the outcome to the port. Any message from there ends it.
 * @param {{job: unknown, port: MessagePort}} order
 * @param {AbortSignal} closed
 */
function runCommand({ job, port }, closed) {
  const worker = new Worker(`wasm/command.js?${edition}`, { type: "module" });
  const stop = () => {
    closed.removeEventListener("abort", stop);
    worker.terminate();
    port.close();
  };
  /** @param {unknown} outcome */
  const finish = (outcome) => {
    port.postMessage(outcome);
    stop();
  };
  closed.addEventListener("abort", stop);
  port.onmessage = stop;
  worker.onmessage = ({ data }) => finish(data);
  worker.addEventListener("error", () => finish("the export could not be made. Check the connection"));
  worker.postMessage(job);
}
