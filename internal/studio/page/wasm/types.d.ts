/** What Go's wasm_exec.js defines. */
export interface Go {
  importObject: WebAssembly.Imports;
  exit(status: number): void;
  run(instance: WebAssembly.Instance): Promise<void>;
}
