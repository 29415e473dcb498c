package liveroom

import (
	"errors"
	"image"
	"slices"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
)

var exports = slices.Concat(
	stage.Offer("Picture", "live", "png jpg"), stage.Offer("Film", "live", "gif mp4"),
	stage.Offer("Film with alpha", "live", "webm mov"), stage.Offer("Film", "live", "mpg"),
	stage.Offer("Frames", "frame%04d", "png"), stage.Offer("Preset", "live", "toml"),
)

func (r *room) Command(file string) (stage.Command, error) {
	c := stage.Command{Args: []string{"live"}}
	switch err := r.obstacle(); {
	case file == presetFile && r.awaited() == "":
		c.Add(flags(r.settings())...)
		if r.clip != nil {
			c.AddInput("clip", r.clip.input())
		}
		c.Add("--duration", "0", "-o", file)
		return c, nil
	case err != nil:
		return stage.Command{}, err
	case r.cued():
		c.AddInput("cues", stage.Input{Name: cuesFile, Write: r.writeCues})
	default:
		c.Add(flags(r.settings())...)
		c.Add("--duration", cue.FormatTime(r.show.Now()))
	}
	r.addMedia(&c, file != "live.png" && file != "live.jpg")
	c.Add("-o", file)
	return c, nil
}

// obstacle says why no command can give the take.
func (r *room) obstacle() error {
	switch {
	case r.tooLong:
		return errTooLong
	case r.awaited() != "":
		return errors.New("the take is waiting for " + r.awaited())
	}
	return nil
}

// addMedia adds the clip, the sound and the options. Only a film needs the rate.
func (r *room) addMedia(c *stage.Command, withRate bool) {
	options, usual := r.options, usualOptions
	if r.clip != nil {
		c.AddInput("clip", r.clip.input())
		usual.Size = options.Size // a still has the size already
		if r.clip.file.Name != "" {
			usual.Size = image.Point{}
		}
	}
	if r.sound != nil {
		c.AddInput("audio", r.sound.input(r.show.Now()))
	}
	if !withRate {
		options.Rate = usual.Rate
	}
	c.AddChanged(options.Table(), usual.Table())
}

// flags returns the fewest that give some settings, with or without a preset.
func flags(s live.Settings) (shortest []string) {
	for _, c := range cards() {
		args := differences(c.forms[s.Variant()], s).Args()
		if c.key == plain {
			shortest = args
		} else if len(args)+2 < len(shortest) {
			shortest = append([]string{"--preset", c.key}, args...)
		}
	}
	return shortest
}
