// The Live room's picture alone, on a clear ground, for OBS's browser source. It neither reads nor changes stored work.

import { readAddress } from "./address.js";
import { Connection } from "./connection.js";
import { fitPicture, frame, measureView, paint } from "./picture.js";

/** Nobody is there to press Reconnect. In milliseconds. */
const retryTime = 2000;

const settings = [...readAddress().settings, { name: "overlay", value: "on" }];
let connection = connect();

function connect() {
  const opened = new Connection("live", receive, () => setTimeout(() => (connection = connect()), retryTime));
  opened.send({ kind: "start", view: measureView(), settings });
  return opened;
}

/**
 * @param {import("./types").Reply} reply
 * @param {import("./types").Bytes} data
 */
function receive(reply, data) {
  if (reply.kind === "problem") console.warn(reply.value); // the audience must not see it
  if (reply.kind !== "update") return;
  const from = connection;
  requestAnimationFrame(() => {
    from.send({ kind: "shown" });
    paint(reply.value, data);
  });
}

new ResizeObserver(() => {
  fitPicture();
  connection.send({ kind: "view", view: measureView() });
}).observe(frame);
addEventListener("hashchange", () => location.reload());
