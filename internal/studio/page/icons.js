import { makeSvg } from "./dom.js";

/**
 * Outlines on a grid of 24.
 * @type {Record<string, string>}
 */
const outlines = {
  ants: "M4 20h4v-4h4v-4h4V8h4V4M4 20v-4h4M12 12V8h4M16 8V4h4",
  live: "M3 12h3l3-7 5 14 3-7h4",
  colony: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM12 10.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3",
  life: "M10 4h4v4h-4zM16 10h4v4h-4zM4 16h4v4H4zM10 16h4v4h-4zM16 16h4v4h-4z",
  levels: "M9 4h11v16M15 20H4V4M9 9h6v6M4 14.5h5.5M15 9h5",
  shape: "M3 18h18L16.5 7h-9zM7.5 7L12 18l4.5-11",
  music: "M9 17V6l10-2v11M9 17a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0M19 15a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0",
  play: "M8 5l11 7-11 7z",
  pause: "M8.5 5v14M15.5 5v14",
  stop: "M6 6h12v12H6z",
  forward: "M7 6l8 6-8 6zM18 6v12",
  back: "M17 6l-8 6 8 6zM6 6v12",
  end: "M4 7l6 5-6 5zM11 7l6 5-6 5zM20 7v10",
  reverse: "M8 4L4 8l4 4M4 8h15M16 12l4 4-4 4M20 16H5",
  restart: "M4 5v5h5M4.5 10a8 8 0 1 1 .5 5.5",
  reset: "M6 3h8l5 5v13H6zM14 3v5h5",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  paint: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  erase: "M9 20l-5-5L14 5l6 6-9 9zM9 10l6 6M11 20h9",
  ant: "M12 4l7 16-7-4-7 4z",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M10 10h4v4h-4z",
  follow: "M12 3v4M12 17v4M3 12h4M17 12h4M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12",
  dice: "M5 5h14v14H5zM9 9h.01M15 9h.01M12 12h.01M9 15h.01M15 15h.01",
  clear: "M6 6l12 12M18 6L6 18",
  file: "M12 15V4M8 8l4-4 4 4M5 14v6h14v-6",
  camera: "M3 7h12v10H3zM15 11l6-3v8l-6-3",
  microphone: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM6 11a6 6 0 0 0 12 0M12 17v4",
  knob: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16M12 12l4-4",
  loop: "M4 12v-1a4 4 0 0 1 4-4h12M17 4l3 3-3 3M20 12v1a4 4 0 0 1-4 4H4M7 14l-3 3 3 3",
  sound: "M4 9h4l5-4v14l-5-4H4zM17 9a4 4 0 0 1 0 6",
  support: "M12 5l7 11H5zM4 20h16",
  roller:
    "M12 3l6 9H6zM8.5 14.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3" +
    "M15.5 14.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3M4 21h16",
  hatched: "M4 4h16v16H4zM4 12l8-8M4 20L20 4M12 20l8-8",
  block: "M5 5h14v14H5zM5 7h14M5 8.7h14M5 10.4h14M5 12h14M5 13.6h14M5 15.3h14M5 17h14",
  load: "M12 3v17M6 14l6 6 6-6",
  full: "M14 4h6v6M10 20H4v-6M20 4l-6 6M4 20l6-6",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  moon: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10",
};

/**
 * A name that has no outline gives a blank.
 * @param {string} name
 */
export function icon(name) {
  const path = makeSvg("path", { d: outlines[name] ?? "" });
  return makeSvg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true", class: "icon" }, path);
}
