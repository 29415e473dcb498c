// Generate builds the studio's WebAssembly for a release. Run it in the module's root, and
// then build formic with -tags embedwasm.
package main

import (
	"context"
	"log"

	"github.com/formic-lab/formic/internal/studio"
	"github.com/formic-lab/formic/internal/studio/modules"
)

func main() {
	log.SetFlags(0)
	if err := modules.Generate(context.Background(), studio.Modules(), "."); err != nil {
		log.Fatal(err)
	}
}
