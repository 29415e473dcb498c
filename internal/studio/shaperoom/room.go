// Package shaperoom is a room of the studio.
package shaperoom

import "github.com/formic-lab/formic/internal/studio/stage"

// New opens the room.
func New(stage.Host) stage.Room { return nil }
