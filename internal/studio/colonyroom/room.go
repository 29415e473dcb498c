// Package colonyroom is a room of the studio.
package colonyroom

import "github.com/formic-lab/formic/internal/studio/stage"

// New opens the room.
func New(stage.Host) stage.Room { return nil }
