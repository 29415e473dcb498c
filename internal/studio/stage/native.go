//go:build !js

package stage

import "bytes"

// backlog is how many requests may wait for the room. None, so that a page cannot fill memory.
const backlog = 0

func equal(a, b []byte) bool { return bytes.Equal(a, b) }

// takeTurns lets others run. Here the scheduler sees to that.
func takeTurns() {}
