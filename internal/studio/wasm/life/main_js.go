// Life is that room of the studio as a WebAssembly module.
package main

import (
	"github.com/formic-lab/formic/internal/studio/liferoom"
	"github.com/formic-lab/formic/internal/studio/wasm/worker"
)

func main() { worker.Serve(liferoom.New, "maker-commands") }
