package liveroom

import (
	"image"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
)

var exports = []stage.Export{
	{File: "live.png", Label: "Picture (PNG)"},
	{File: "live.jpg", Label: "Picture (JPEG)"},
	{File: "live.gif", Label: "Film (GIF)"},
	{File: "live.mp4", Label: "Film (MP4)", FFmpeg: true},
	{File: "live.webm", Label: "Film with alpha (WebM)", FFmpeg: true},
	{File: "live.mov", Label: "Film with alpha (MOV)", FFmpeg: true},
	{File: "live.mpg", Label: "Film (MPEG)", FFmpeg: true},
	{File: "frame%04d.png", Label: "Frames (PNG)"},
	{File: presetFile, Label: "Preset (TOML)"},
}

func (r *room) Command(file string) (stage.Command, error) {
	r.open()
	c := stage.Command{Args: []string{"live"}}
	add := func(args ...string) { c.Args = append(c.Args, args...) }
	switch {
	case file == presetFile:
		add(flags(r.settings())...)
		if r.clip != nil {
			c.AddInput("clip", r.clip.input())
		}
		add("--duration", "0", "-o", file)
		return c, nil
	case r.tooLong:
		return stage.Command{}, errTooLong
	case r.cued():
		c.AddInput("cues", stage.Input{Name: cuesFile, Write: r.writeCues})
	default:
		add(flags(r.settings())...)
		add("--duration", cue.FormatTime(r.show.Now()))
	}
	r.addMedia(&c, file != "live.png" && file != "live.jpg")
	add("-o", file)
	return c, nil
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
