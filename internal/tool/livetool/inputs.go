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

// openInputs makes the score, and settles its size, rate and length.
func (c *command) openInputs() error {
	variant := live.Source
	if c.clip != "" {
		variant = live.Over
	}
	c.score.Settings = live.Defaults(variant)
	if err := c.applyPreset(); err != nil {
		return err
	}
	if err := c.applyControls(&c.score.Settings); err != nil {
		return err
	}
	sheet, err := c.readCues(variant)
	if err != nil {
		return err
	}
	clip, err := c.openClip()
	if err != nil {
		return tool.Failed(err)
	}
	c.Size = cmp.Or(c.Size, clip.Size, UsualSize)
	c.Rate = cmp.Or(c.Rate, clip.Rate, video.Rate{Frames: 30, Seconds: 1})
	if max(c.Size.X, c.Size.Y) > live.MaxSide {
		return fmt.Errorf("%s is %dx%d: give a --size of up to %d a side", c.clip, c.Size.X, c.Size.Y, live.MaxSide)
	}
	c.score.Cues, c.score.Size = sheet.Cues, c.Size
	if err := c.openSound(); err != nil {
		return tool.Failed(err)
	}
	c.length, err = c.findLength(sheet, clip)
	return tool.Failed(err)
}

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

func (c *command) applyPreset() error {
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

func (c *command) applyControls(s *live.Settings) error {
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

// readCues returns those of the file, and the buttons that flags press.
func (c *command) readCues(v live.Variant) (sheet cue.Sheet, err error) {
	if c.cues != "" {
		parser := cue.Parser{Variant: v, Presets: PresetsIn(c.env.Files, filepath.Dir(c.cues))}
		sheet, err = output.Read(c.env.Files, c.cues, parser.Read)
	}
	for _, press := range c.presses {
		sheet.Add(press)
	}
	return sheet, err
}

// openClip returns the zero clip if there is none.
func (c *command) openClip() (*video.Clip, error) {
	if c.clip == "" {
		return new(video.Clip), nil
	}
	clip, err := video.OpenClip(c.clip)
	if err != nil {
		return nil, err
	}
	c.env.Files.OnClose(func() { clip.Close() })
	c.score.Clip, c.opaque = clip, !clip.Alpha
	return clip, c.env.Files.Protect(c.clip)
}

func (c *command) openSound() error {
	if c.audio == "" {
		return nil
	}
	sound, err := audio.Open(c.audio)
	if err != nil {
		return err
	}
	c.env.Files.OnClose(func() { sound.Close() })
	c.score.Sound = sound
	return c.env.Files.Protect(c.audio)
}

func (c *command) findLength(sheet cue.Sheet, clip *video.Clip) (time.Duration, error) {
	switch {
	case c.duration.Given:
		return c.duration.Value, nil
	case sheet.Ends:
		return sheet.End, nil
	case c.env.Watch:
		return cue.MaxTime, nil
	case c.audio != "":
		return audio.Length(c.audio)
	case clip.Length > 0:
		return min(clip.Length, cue.MaxTime), nil
	case len(sheet.Cues) > 0 && sheet.Cues[len(sheet.Cues)-1].At >= usualLength:
		return sheet.Cues[len(sheet.Cues)-1].At + afterLastCue, nil
	}
	return usualLength, nil
}
