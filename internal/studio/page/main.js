// The page has no automata in it. It shows what a room's engine sends, and tells it what the person does.

import { flushAddress, readAddress } from "./address.js";
import { capitalised, find, hasModifier, isTyping, make } from "./dom.js";
import { watchExports } from "./exports.js";
import { icon } from "./icons.js";
import { watchKeys } from "./keys.js";
import { fitPicture, frame } from "./picture.js";
import { watchPointers } from "./pointers.js";
import { followPreferences } from "./preferences.js";
import { Session } from "./session.js";
import { rooms as listedRooms } from "./site.js";
import { watchSteps } from "./steps.js";
import { copy, toast } from "./toast.js";

const rooms = listedRooms.map(({ name, hasScript }) => {
  const title = capitalised(name);
  return { name, hasScript, title, link: make("a", { href: `#${name}` }, icon(name), title) };
});

/** Leaves space under package stage's limit of a header. */
const maxLink = 1e6;

/** @type {Session | undefined} */
let session;

function followAddress() {
  const { room: name, settings, isLink } = readAddress();
  const room = rooms.find((r) => r.name === name) ?? rooms[0];
  if (name && name !== room.name) toast(`There is no room called “${name.slice(0, 30)}”.`);
  if (new Blob([JSON.stringify(settings)]).size > maxLink) {
    settings.length = 0;
    toast("The link is over 1 MB, so its settings are left out.");
  }
  for (const other of rooms) other.link.ariaCurrent = other === room ? "page" : null;
  document.title = `${room.title} · formic studio`;
  session?.leave();
  session = new Session(room.name, settings, isLink);
  void session.enter(room.hasScript);
}

function toggleFullScreen() {
  if (document.fullscreenElement) void document.exitFullscreen();
  else frame.requestFullscreen().catch(() => toast("The browser would not go to full screen."));
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const { target, key } = event;
  if (event.defaultPrevented || hasModifier(event) || isTyping(event) || !(target instanceof Element)) return;
  // Space works these. It does nothing to a slider, or to a choice that is already made.
  if (key === " " && target.matches("button, summary, input:not([type=range], :checked)")) return;
  const input = session?.panel.find((control) => control.key === key.toLowerCase())?.input;
  if (input instanceof HTMLElement) input.click();
  else if (key.toLowerCase() === "z") send({ kind: "undo" });
  else if (key.toLowerCase() === "f" && document.fullscreenEnabled) toggleFullScreen();
  else return;
  event.preventDefault();
}

/**
 * Returns the name of the first control that takes a file with this one's extension.
 * @param {File} file
 */
function controlAccepting(file) {
  const extension = /\.[^.]*$/.exec(file.name.toLowerCase())?.[0] ?? "?";
  return session?.panel.find((control) => control.accept?.split(",").includes(extension) ?? false)?.control.name;
}

/** @param {DragEvent} event */
function drop(event) {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length > 0) event.preventDefault();
  const under = event.target instanceof Element ? event.target.closest(".control.file") : null;
  for (const file of files) {
    const name = under?.getAttribute("data-name") || controlAccepting(file);
    if (name) void session?.offer(name, file);
    else toast(`This room has no use for ${file.name}.`);
  }
}

/** @param {import("./types").Request} request */
const send = (request) => session?.send(request);
const gesture = () => session?.state?.gesture ?? "";
const share = find("#share", HTMLButtonElement);
const theme = find("#theme", HTMLButtonElement);
const full = find("#full", HTMLButtonElement);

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
  // Without its mark, the link would open whatever work its reader has left in the room.
  void copy(location.href + (location.hash.includes("?") ? "" : "?"), "link", session?.state?.unlinked);
});
theme.append(icon("moon"));
full.append(icon("full"));
full.hidden = !document.fullscreenEnabled;
full.addEventListener("click", toggleFullScreen);

followPreferences(theme, () => session?.resize());
watchPointers(gesture, send);
watchKeys(gesture, send);
watchExports(send);
watchSteps(send);
new ResizeObserver(() => {
  fitPicture();
  session?.resize();
}).observe(frame);
addEventListener("keydown", shortcut);
// A button that was clicked gives up the focus, so that Space plays and does not press it again.
addEventListener("click", ({ detail, target }) => {
  const button = target instanceof Element ? target.closest("button, summary") : null;
  if (detail > 0 && button instanceof HTMLElement) button.blur();
});
addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", drop);
addEventListener("hashchange", followAddress);
followAddress();
