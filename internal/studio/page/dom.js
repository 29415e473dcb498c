/**
 * Makes an element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Makes an element of a drawing.
 * @param {string} tag
 * @param {Record<string, string>} [attributes]
 * @param {Node[]} children
 */
export function makeSvg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Returns an element of index.html.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
export function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * Changes text only if it differs, which keeps a selection in it.
 * @param {Node} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Writes text, and hides the element if there is none.
 * @param {HTMLElement} element
 * @param {string} [text]
 */
export function writeOrHide(element, text = "") {
  write(element, text);
  element.hidden = !text;
}

/**
 * Gives parent exactly these children, and moves as few as it can: moving one loses its focus.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  for (const child of [...parent.children]) {
    if (!children.includes(child)) child.remove();
  }
  children.forEach((child, i) => {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  });
}

/**
 * Returns a test of whether a value differs from the one that it was last given.
 * @returns {(value: unknown) => boolean}
 */
export function changeDetector() {
  /** @type {string | undefined} */
  let last;
  return (value) => {
    const previous = last;
    last = JSON.stringify(value ?? null);
    return last !== previous;
  };
}

/**
 * Fills a description list.
 * @param {HTMLElement} list
 * @param {import("./types").Fact[]} facts
 */
export function listFacts(list, facts) {
  while (list.children.length > facts.length) list.lastElementChild?.remove();
  while (list.children.length < facts.length) list.append(make("div", {}, make("dt"), make("dd")));
  facts.forEach(({ label, value }, i) => {
    write(list.children[i].children[0], label);
    write(list.children[i].children[1], value);
  });
}

/**
 * Makes a sentence of one of Go's errors.
 * @param {string} text
 */
export function sentence(text) {
  return text.replace(/^[a-z]+(?=[ ,])/, capitalised).replace(/[\w)"]$/, "$&.");
}

/** @param {string} word */
export function capitalised(word) {
  return word[0].toUpperCase() + word.slice(1);
}

/**
 * Reports whether a key is part of one of the browser's or the system's shortcuts.
 * @param {KeyboardEvent} event
 */
export function hasModifier(event) {
  return event.ctrlKey || event.metaKey || event.altKey;
}

/**
 * Reports whether a key was typed into a field.
 * @param {KeyboardEvent} event
 */
export function isTyping({ target }) {
  return target instanceof Element && target.matches("input[type=text], textarea, select");
}
