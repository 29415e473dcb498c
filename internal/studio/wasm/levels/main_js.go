// Levels is that room of the studio as a WebAssembly module.
package main

import (
	"github.com/formic-lab/formic/internal/studio/levelroom"
	"github.com/formic-lab/formic/internal/studio/wasm/worker"
)

func main() { worker.Serve(levelroom.New, "maker-commands") }
