// The Live room's picture alone, on a clear ground, for OBS's browser source. It neither reads nor changes stored work.

import { readAddress } from "./address.js";
import { Connection } from "./connection.js";
import { fitPicture, frame, measureView, paint } from "./picture.js";

/** Nobody is there to press Reconnect. In milliseconds. */
const retryTime = 2000;

const settings = [...readAddress().settings, { name: "overlay", value: "on" }];
/** @type {Connection} */
let connection;

function connect() {
  connection = new Connection("live", receive, () => setTimeout(connect, retryTime));
  connection.send({ kind: "start", view: measureView(), settings });
}

/**
 * @param {import("./types").Reply} reply
 * @param {import("./types").Bytes} data
 */
function receive(reply, data) {
  if (reply.kind === "problem") document.title = reply.value; // where the audience does not see it
  if (reply.kind !== "update") return;
  const from = connection;
  requestAnimationFrame(() => {
    from.send({ kind: "shown" });
    paint(reply.value, data);
  });
}

connect();
new ResizeObserver(() => {
  fitPicture();
  connection.send({ kind: "view", view: measureView() });
}).observe(frame);
addEventListener("hashchange", () => location.reload());
