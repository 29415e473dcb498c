// Package perform plays the live instrument from files: it follows a sound, a clip
// and cues, and goes to films or to the terminal.
package perform

import (
	"image"

	"github.com/formic-lab/formic/audio"
	"github.com/formic-lab/formic/internal/player"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
	"github.com/formic-lab/formic/video"
)

// A Score is all that decides a performance, with its files open.
type Score struct {
	Settings live.Settings
	Size     image.Point
	Cues     []cue.Cue    // in order
	Clip     *video.Clip  // for Over
	Sound    *audio.Sound // may be nil
}

// Begin lays the ground, after the cues at time 0. If take is not nil, it records.
func Begin(s Score, take *cue.Take) (*player.Performance, error) {
	score := player.Score{Settings: s.Settings, Size: s.Size, Cues: s.Cues}
	if s.Clip != nil {
		score.Clip = s.Clip
	}
	if s.Sound != nil {
		score.Sound = s.Sound
	}
	return player.Begin(score, take)
}
