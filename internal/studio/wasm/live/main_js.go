// Live is that room of the studio as a WebAssembly module.
package main

import (
	"github.com/formic-lab/formic/internal/studio/liveroom"
	"github.com/formic-lab/formic/internal/studio/wasm/worker"
)

func main() { worker.Serve(liveroom.New, "ant-commands") }
