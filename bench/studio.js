// What studio.go runs in the page.

/** Resolves once something is true of the page. */
function until(holds) {
  return new Promise((done) => {
    const look = () => (holds() ? done() : requestAnimationFrame(look));
    look();
  });
}

const atRest = () => until(() => document.querySelector("main[data-shown=all][aria-busy=false]"));

/** Plays the room for so many steps or seconds, and counts the frames that change the picture. */
globalThis.play = async (steps, seconds) => {
  await atRest();
  const step = () => {
    const label = [...document.querySelectorAll("dt")].find((e) => e.textContent === "Step");
    return Number(label?.nextSibling.textContent.replaceAll(",", "") ?? 0);
  };
  let frames = 0;
  let last;
  const put = CanvasRenderingContext2D.prototype.putImageData;
  CanvasRenderingContext2D.prototype.putImageData = function (block, x, y) {
    if (block.data.buffer !== last) frames++; // a frame's blocks come in one message
    last = block.data.buffer;
    put.call(this, block, x, y);
  };
  const first = step();
  const began = performance.now();
  const taken = () => (performance.now() - began) / 1000;
  document.querySelector("#control-play").click();
  await until(() => step() >= first + steps || taken() >= seconds);
  return { steps: step() - first, seconds: taken(), frames };
};

/** Returns the mean cost of a frame: in the worker to step, draw and compare, and in the page to paint. */
globalThis.changedBlocks = async (width, height) => {
  await atRest();
  const [{ Connection }, { paint }] = await Promise.all([import("./connection.js"), import("./picture.js")]);
  const warming = 60;
  const counted = 240;
  const mean = { worker: 0, page: 0, bytes: 0 };
  let frames = 0;
  let asked = 0;
  return new Promise((done, fail) => {
    const line = new Connection(
      "ants",
      (reply, pixels) => {
        if (reply.kind !== "update") return;
        const heard = performance.now();
        paint(reply.value, pixels);
        frames++;
        if (frames > warming) {
          mean.worker += (heard - asked) / counted;
          mean.page += (performance.now() - heard) / counted;
          mean.bytes += pixels.length / counted;
        }
        if (frames === warming + counted) return done(mean);
        requestAnimationFrame(() => {
          asked = performance.now();
          line.send({ kind: "shown" });
        });
      },
      fail,
    );
    line.send({ kind: "start", view: { width, height, ratio: 1 }, settings: [{ name: "rule", value: "convoluted" }] });
  });
};
