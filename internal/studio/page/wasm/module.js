// Runs one of the Go modules that formic studio --export puts beside the page.

/** @import { Go } from "./types" */

/** Their folder is named after the site's contents, so a page can only meet its own. */
const folder = new URL(`${location.search.slice(1)}/`, import.meta.url);

/** @param {string} name */
async function download(name) {
  const response = await fetch(new URL(`${name}.wasmz`, folder)).catch(() => undefined);
  if (response?.status === 404) throw new Error("the site has changed, or lacks a file. Reload the page");
  if (!response?.ok || !response.body) throw new Error("the engine could not be downloaded. Check the connection");
  // Unpacked here, so that the host need know nothing of types or encodings.
  const code = response.body.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(code, { headers: { "Content-Type": "application/wasm" } }));
}

/**
 * Whatever stops the module is posted as text.
 * @param {string} name
 */
export async function run(name) {
  const fault = "the engine stopped. It may have run out of memory";
  addEventListener("error", () => postMessage(fault));
  try {
    const code = await download(name);
    await import(new URL("wasm_exec.js", folder).href);
    /** @type {Go} */
    const go = Reflect.construct(Reflect.get(globalThis, "Go"), []);
    go.exit = (status) => {
      if (status !== 0) postMessage(fault);
    };
    await go.run(await WebAssembly.instantiate(code, go.importObject));
  } catch (error) {
    postMessage(error instanceof Error ? error.message : fault);
  }
}
