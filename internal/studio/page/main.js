// The page has no automata in it. It shows what a room's engine sends, and tells it what the person does.

import { flushAddress, readAddress } from "./address.js";
import { find, make } from "./dom.js";
import { watchExports } from "./exports.js";
import { icon } from "./icons.js";
import { watchKeys } from "./keys.js";
import { fitPicture, frame } from "./picture.js";
import { watchPointers } from "./pointers.js";
import { followTaste } from "./taste.js";
import { copy, toast } from "./toast.js";
import { Visit } from "./visit.js";

const rooms = [
  { name: "ants", title: "Ants" },
  { name: "live", title: "Live", script: () => import("./rooms/live.js") },
  { name: "colony", title: "Colony", script: () => import("./rooms/colony.js") },
  { name: "levels", title: "Levels" },
  { name: "shape", title: "Shape" },
  { name: "music", title: "Music", script: () => import("./rooms/music.js") },
].map((room) => ({ ...room, link: make("a", { href: `#${room.name}` }, icon(room.name), room.title) }));

/** Leaves space under package stage's limit of a header. */
const maxLink = 1e6;

/** @type {Visit | undefined} */
let visit;

function follow() {
  const { room: name, settings } = readAddress();
  const room = rooms.find((r) => r.name === name) ?? rooms[0];
  if (name && name !== room.name) toast(`There is no room called “${name.slice(0, 30)}”.`);
  if (new Blob([JSON.stringify(settings)]).size > maxLink) {
    settings.length = 0;
    toast("The link is over 1 MB, so its settings are left out.");
  }
  for (const other of rooms) {
    // A room that is left is found again as it was.
    if (other.name === visit?.room) other.link.href = visit.address;
    other.link.ariaCurrent = other === room ? "page" : null;
  }
  document.title = `${room.title} · formic studio`;
  visit?.leave();
  visit = new Visit(room.name, settings);
  void visit.enter(room.script);
}

function toggleFullScreen() {
  if (document.fullscreenElement) void document.exitFullscreen();
  else frame.requestFullscreen().catch(() => toast("The browser would not go to full screen."));
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const { target, key } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
  if (target.matches("input[type=text], textarea, select")) return;
  // Space works these. It does nothing to a slider, or to a choice that is already made.
  if (key === " " && target.matches("button, summary, input:not([type=range], :checked)")) return;
  const input = visit?.panel.find((control) => control.key === key.toLowerCase())?.input;
  if (input instanceof HTMLElement) input.click();
  else if (key.toLowerCase() === "f" && document.fullscreenEnabled) toggleFullScreen();
  else return;
  event.preventDefault();
}

/** @param {DragEvent} event */
function drop(event) {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length > 0) event.preventDefault();
  const under = event.target instanceof Element ? event.target.closest(".control.file")?.getAttribute("data-name") : "";
  for (const file of files) {
    const extension = /\.[^.]*$/.exec(file.name.toLowerCase())?.[0] ?? "?";
    const name = under || visit?.panel.find((control) => control.accept?.split(",").includes(extension) ?? false)?.control.name;
    if (name) void visit?.offer(name, file);
    else toast(`This room has no use for ${file.name}.`);
  }
}

/** @param {import("./types").Request} request */
const send = (request) => visit?.send(request);
const gesture = () => visit?.state?.gesture ?? "";
const [share, theme, full] = ["#share", "#theme", "#full"].map((id) => find(id, HTMLButtonElement));

find("nav", HTMLElement).append(...rooms.map((room) => room.link));
for (const { link } of rooms) {
  link.addEventListener("click", (event) => {
    flushAddress();
    if (link.ariaCurrent) event.preventDefault();
  });
}
share.replaceChildren(icon("link"), make("span", {}, share.textContent));
share.addEventListener("click", () => {
  flushAddress();
  void copy(location.href, "link");
});
theme.append(icon("moon"));
full.append(icon("full"));
full.hidden = !document.fullscreenEnabled;
full.addEventListener("click", toggleFullScreen);

followTaste(theme, () => visit?.resize());
watchPointers(gesture, send);
watchKeys(gesture, send);
watchExports(send);
new ResizeObserver(() => {
  fitPicture();
  visit?.resize();
}).observe(frame);
addEventListener("keydown", shortcut);
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", drop);
addEventListener("hashchange", follow);
follow();
