import { edition, isStatic } from "./site.js";

/** @import { Bytes, Reply, Request } from "./types" */

/**
 * @typedef {object} Carrier
 * @property {(message: Bytes) => void} post
 * @property {() => void} close
 */

/** The server closes with this when it is no longer the version that gave this page. */
const outdated = 4000;

/** A line to one room's engine: a WebSocket, or on the static site a worker. */
export class Connection {
  /** The number of the last request. */
  serial = 0;
  open = true;
  #carrier;

  /**
   * @param {string} room
   * @param {(reply: Reply, data: Bytes) => void} receive
   * @param {(why: string) => void} lose
   */
  constructor(room, receive, lose) {
    /** @param {ArrayBuffer} message */
    const heard = (message) => {
      if (!this.open) return;
      const size = new DataView(message).getUint32(0, true);
      receive(JSON.parse(new TextDecoder().decode(new Uint8Array(message, 4, size))), new Uint8Array(message, 4 + size));
    };
    /** @param {string} why */
    const lost = (why) => {
      if (!this.open) return;
      this.close();
      lose(why);
    };
    this.#carrier = (isStatic ? startWorker : openSocket)(room, heard, lost);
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
    this.#carrier.post(message);
    return this.serial;
  }

  close() {
    this.open = false;
    this.#carrier.close();
  }
}

/**
 * @param {string} room
 * @param {(message: ArrayBuffer) => void} heard
 * @param {(why: string) => void} lost
 * @returns {Carrier}
 */
function openSocket(room, heard, lost) {
  const socket = new WebSocket(new URL(`engine/${room}?version=${document.documentElement.dataset.version}`, location.href.replace(/^http/, "ws")));
  /** @type {Bytes[]} */
  const early = [];
  socket.binaryType = "arraybuffer";
  socket.onopen = () => early.splice(0).forEach((message) => socket.send(message));
  socket.onmessage = (event) => heard(event.data);
  socket.onclose = ({ code, reason }) => {
    if (code === outdated) location.reload();
    else lost(reason || "the connection to formic is lost. Is formic studio still running?");
  };
  return {
    post: (message) => (socket.readyState === WebSocket.CONNECTING ? early.push(message) : socket.send(message)),
    close() {
      // Closing a socket that is still opening is reported as an error.
      if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
      else socket.close();
    },
  };
}

/**
 * The worker sends messages as buffers, and its last words as a string.
 * @param {string} room
 * @param {(message: ArrayBuffer) => void} heard
 * @param {(why: string) => void} lost
 * @returns {Carrier}
 */
function startWorker(room, heard, lost) {
  const worker = new Worker(`wasm/room.js?${edition}`, { type: "module", name: room });
  worker.onmessage = ({ data }) => (typeof data === "string" ? lost(data) : heard(data));
  worker.addEventListener("error", () => lost("the engine could not be started"));
  return { post: (message) => worker.postMessage(message, [message.buffer]), close: () => worker.terminate() };
}
