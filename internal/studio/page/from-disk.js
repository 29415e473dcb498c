// Browsers run no modules or workers in a page that is opened as a file, so this is a plain script.

if (location.protocol === "file:") {
  const note = document.createElement("p");
  note.id = "from-disk";
  note.role = "alert";
  note.style.cssText = "margin: 20vh auto; padding: 0 1.5rem; max-width: 34rem";
  note.textContent =
    "The studio cannot run from a file. " +
    "Put this folder on any web host, or run formic studio to use it on this computer.";
  document.body.replaceChildren(note);
}
