// Formic is the command line as a WebAssembly module, which makes the static site's exports.
package main

import (
	"github.com/formic-lab/formic/internal/cli"
	"github.com/formic-lab/formic/internal/studio/wasm/worker"
)

func main() { worker.RunCommand(cli.Main) }
