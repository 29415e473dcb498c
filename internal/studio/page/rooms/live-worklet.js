// Hands the page the microphone's samples, about a fiftieth of a second at a time.

class Batches extends AudioWorkletProcessor {
  #batch = new Float32Array(128 * Math.ceil(sampleRate / 50 / 128));
  #filled = 0;

  /** @param {Float32Array[][]} inputs */
  process([[samples = new Float32Array()]]) {
    for (const sample of samples) {
      this.#batch[this.#filled] = sample;
      this.#filled++;
      if (this.#filled < this.#batch.length) continue;
      this.port.postMessage(this.#batch);
      this.#filled = 0;
    }
    return true;
  }
}

registerProcessor("batches", Batches);
