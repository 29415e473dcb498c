package cli

import (
	"cmp"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/formic-lab/formic/audio"
	"github.com/formic-lab/formic/internal/perform"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
	"github.com/formic-lab/formic/video"
)

const (
	usualLength  = 20 * time.Second // in which the classic ant finds its highway
	afterLastCue = 5 * time.Second
)

// A liveShow is a score with its files open, and how it is to be filmed.
type liveShow struct {
	perform.Score
	rate   video.Rate
	length time.Duration
}

// namedFrames are sizes as people who work with video say them, to whom 4k is no square.
var namedFrames = map[string]image.Point{
	"360p": {640, 360}, "480p": {854, 480}, "720p": {1280, 720}, "1080p": {1920, 1080}, "1440p": {2560, 1440}, "2160p": {3840, 2160},
	"2k": {2048, 1080}, "4k": {3840, 2160}, "8k": {7680, 4320},
}

func parseFrameSize(text string) (image.Point, error) {
	if size, ok := namedFrames[strings.ToLower(strings.TrimSpace(text))]; ok {
		return size, nil
	}
	sides, err := parse.Size(text)
	if err != nil || len(sides) > 2 || slices.Max(sides) > live.MaxSide {
		return image.Point{}, fmt.Errorf("write pixels, as in 1920x1080, 1080p, 4k or 512, up to %d a side", live.MaxSide)
	}
	return image.Pt(int(sides[0]), int(sides[len(sides)-1])), nil
}

// open returns a show that must be closed, even with an error.
func (f *liveFlags) open() (s *liveShow, err error) {
	s = &liveShow{Score: perform.Score{Size: image.Pt(1280, 720)}, rate: video.Rate{Frames: 30, Seconds: 1}}
	variant := live.Source
	if f.clip.given {
		variant = live.Over
	}
	if s.Settings, err = f.controls.settings(variant); err != nil {
		return s, err
	}
	var sheet cue.Sheet
	if f.cues.given {
		if sheet, err = readCues(f.cues.v, variant); err != nil {
			return s, failed(fmt.Errorf("%s: %w", f.cues.v, err))
		}
	}
	for _, press := range f.controls.presses {
		sheet.Add(press)
	}
	if f.clip.given {
		if s.Clip, err = video.OpenClip(f.clip.v); err != nil {
			return s, failed(err)
		}
		s.Size, s.rate = s.Clip.Size, cmp.Or(s.Clip.Rate, s.rate)
	}
	s.Cues, s.Size, s.rate = sheet.Cues, f.size.or(s.Size), f.fps.or(s.rate)
	if max(s.Size.X, s.Size.Y) > live.MaxSide {
		return s, fmt.Errorf("%s is %dx%d: give a --size of up to %d a side", f.clip.v, s.Size.X, s.Size.Y, live.MaxSide)
	}
	if f.audio.given {
		if s.Sound, err = audio.Open(f.audio.v); err != nil {
			return s, failed(err)
		}
	}
	s.length, err = f.length(sheet, s.Clip)
	return s, failed(err)
}

func readCues(path string, v live.Variant) (cue.Sheet, error) {
	file, err := safefile.Open(path)
	if err != nil {
		return cue.Sheet{}, err
	}
	defer file.Close()
	return cue.Parser{Variant: v, Presets: perform.PresetsIn(filepath.Dir(path))}.Read(file)
}

func (f *liveFlags) length(sheet cue.Sheet, clip *video.Clip) (time.Duration, error) {
	switch {
	case f.duration.given:
		return f.duration.v, nil
	case sheet.Ends:
		return sheet.End, nil
	case f.watch:
		return cue.MaxTime, nil
	case f.audio.given:
		return audio.Length(f.audio.v)
	case clip != nil && clip.Length > 0:
		return min(clip.Length, cue.MaxTime), nil
	case len(sheet.Cues) > 0 && sheet.Cues[len(sheet.Cues)-1].At >= usualLength:
		return sheet.Cues[len(sheet.Cues)-1].At + afterLastCue, nil
	}
	return usualLength, nil
}

func (s *liveShow) close() {
	if s.Clip != nil {
		s.Clip.Close()
	}
	if s.Sound != nil {
		s.Sound.Close()
	}
}
