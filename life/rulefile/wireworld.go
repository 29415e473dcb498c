package rulefile

import (
	_ "embed"
	"strings"
	"sync"
)

//go:embed WireWorld.rule
var wireworldText string

var wireworld = sync.OnceValue(func() *File {
	f, _ := Read(strings.NewReader(wireworldText), "") // a test reads it too
	return f
})

// Wireworld returns Brian Silverman's rule of circuits. Its states are as in Golly: 1 is an electron's
// head, 2 its tail, and 3 wire. The result is shared, and must not be changed.
func Wireworld() *File { return wireworld() }

// WireworldClocks is a start for it, in RLE. Two loops send out an electron every 12 and every 18
// steps. A gate passes those that come alone, and a winding wire takes them away.
const WireworldClocks = `x = 40, y = 11, rule = WireWorld
23.3C5.3C$4.BA3C13.C3.C3.C3.C$3.C5.6C7.C3.C3.C3.C$4.5C6.C6.C3.C3.C3.C$14.4C4.C3.C3.C3.C$
14.C2.5C4.C3.C3.C$14.4C8.C3.C3.C$.8C6.C10.C3.C3.C$C8.6C11.C3.C3.C$.3CBA3C17.C3.C3.C$27.3C5.5C!`
