//go:build !js

package stage

import "bytes"

func equal(a, b []byte) bool { return bytes.Equal(a, b) }

// takeTurns lets others run. Here the scheduler sees to that.
func takeTurns() {}
