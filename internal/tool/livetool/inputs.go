package livetool

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/formic-lab/formic/audio"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/seed"
	"github.com/formic-lab/formic/video"
)

const (
	usualLength  = 20 * time.Second // in which the classic ant finds its highway
	afterLastCue = 5 * time.Second
)

// PresetsIn finds the presets that are built in, and files by their path from a folder.
func PresetsIn(files *output.Plan, folder string) func(name string) (live.Preset, error) {
	return func(name string) (live.Preset, error) {
		p, unknown := cue.BuiltInPreset(name)
		if unknown == nil {
			return p, nil
		}
		path := name
		if !filepath.IsAbs(name) {
			path = filepath.Join(folder, name)
		}
		if _, err := os.Stat(path); name == "" || err != nil && !looksLikePath(name) {
			return p, fmt.Errorf("%w, or name a TOML file", unknown)
		}
		p, err := output.Read(files, path, live.ReadPreset)
		if fault, ok := errors.AsType[*output.ReadError](err); ok {
			return p, fault.Err // the caller names the preset
		}
		return p, err
	}
}

func looksLikePath(name string) bool { return strings.ContainsAny(name, `./\`) }

// applyPreset starts the score from the defaults, and any preset.
func (c *command) applyPreset() error {
	c.score.Settings = live.Defaults(live.Source)
	if c.clip != "" {
		c.score.Settings = live.Defaults(live.Over)
	}
	if c.preset == "" {
		return nil
	}
	preset, err := PresetsIn(c.env.Files, "")(c.preset)
	if err == nil {
		c.env.Files.AllowUpdate(c.preset, ".toml")
		c.score.Settings.Apply(preset)
		return nil
	}
	err = fmt.Errorf("--preset %.200q: %w", c.preset, err)
	if looksLikePath(c.preset) {
		return tool.Failed(err)
	}
	return err
}

func (c *command) applyControls() error {
	s := &c.score.Settings
	for _, id := range slices.Sorted(maps.Keys(c.controls)) {
		control, text := id.Control(live.Over), c.controls[id]
		if !Has(s.Variant(), id) {
			return fmt.Errorf("--%s acts on a clip: add --clip FILE, or leave it out", control.Key)
		}
		if _, isNumber := words.ParseDecimal(text); id == live.Seed && !isNumber && text != "" {
			text = fmt.Sprint(seed.Of(text) % uint64(control.Max+1)) // any text is a seed, as in other commands
		}
		if err := s.Parse(id, text); err != nil {
			return fmt.Errorf("--%s %.60q: %w", control.Key, c.controls[id], err)
		}
	}
	return nil
}

// readCues gives the score those of the file, and the buttons that flags press.
func (c *command) readCues() (err error) {
	if c.cues != "" {
		parser := cue.Parser{Variant: c.score.Settings.Variant(), Presets: PresetsIn(c.env.Files, filepath.Dir(c.cues))}
		c.sheet, err = output.Read(c.env.Files, c.cues, parser.Read)
	}
	for _, press := range c.presses {
		c.sheet.Add(press)
	}
	c.score.Cues = c.sheet.Cues
	return err
}

// openClip settles the size and the rate, which follow the clip if there is one.
func (c *command) openClip() (err error) {
	if c.clip != "" {
		c.footage, err = video.OpenClip(c.clip)
		if err != nil {
			return tool.Failed(err)
		}
		c.env.Files.OnClose(func() { c.footage.Close() })
		c.score.Clip = c.footage
	}
	c.Size = cmp.Or(c.Size, c.footage.Size, UsualSize)
	c.Rate = cmp.Or(c.Rate, c.footage.Rate, video.Rate{Frames: 30, Seconds: 1})
	c.score.Size = c.Size
	if max(c.Size.X, c.Size.Y) > live.MaxSide {
		return fmt.Errorf("%s is %dx%d: give a --size of up to %d a side", c.clip, c.Size.X, c.Size.Y, live.MaxSide)
	}
	return c.env.Files.Protect(c.clip)
}

func (c *command) openSound() error {
	if c.audio == "" {
		return nil
	}
	sound, err := audio.Open(c.audio)
	if err != nil {
		return tool.Failed(err)
	}
	c.env.Files.OnClose(func() { sound.Close() })
	c.score.Sound = sound
	return c.env.Files.Protect(c.audio)
}

func (c *command) findLength() (err error) {
	switch cues := c.sheet.Cues; {
	case c.duration.Given:
		c.length = c.duration.Value
	case c.sheet.Ends:
		c.length = c.sheet.End
	case c.env.Watch || c.env.Streaming && c.audio == "":
		c.length = cue.MaxTime
	case c.audio != "":
		c.length, err = audio.Length(c.audio)
	case c.footage.Length > 0:
		c.length = min(c.footage.Length, cue.MaxTime)
	case len(cues) > 0 && cues[len(cues)-1].At >= usualLength:
		c.length = cues[len(cues)-1].At + afterLastCue
	default:
		c.length = usualLength
	}
	return tool.Failed(err)
}
