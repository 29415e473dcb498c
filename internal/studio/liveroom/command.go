package liveroom

import (
	"path"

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
		if add(flags(r.settings())...); r.clip != nil {
			c.AddInput("clip", r.clip.input())
		}
		add("--duration", "0", "-o", file)
		return c, nil
	case r.lapsed:
		return stage.Command{}, errLapsed
	case r.cued():
		c.AddInput("cues", stage.Input{Name: cuesFile, Write: r.writeCues})
	default:
		add(flags(r.settings())...)
		add("--duration", cue.FormatTime(r.show.Now()))
	}
	r.addMedia(&c)
	if still := file == "live.png" || path.Ext(file) == ".jpg"; r.fps != "" && !still {
		add("--fps", r.fps)
	}
	add("-o", file)
	return c, nil
}

// addMedia adds the clip, the sound and the size.
func (r *room) addMedia(c *stage.Command) {
	sized := r.size != usualSize
	if r.clip != nil {
		c.AddInput("clip", r.clip.input())
		sized = r.clip.file.Name != "" // a still has the size already
	}
	if r.sound != nil {
		c.AddInput("audio", r.sound.input(r.show.Now()))
	}
	if sized {
		c.Args = append(c.Args, "--size", formatSize(r.size))
	}
}

// flags returns the fewest that give some settings, with or without a preset.
func flags(s live.Settings) (shortest []string) {
	for i, c := range cards() {
		var args []string
		if c.key != plain {
			args = []string{"--preset", c.key}
		}
		for _, change := range differences(c.settings(s.Variant()), s) {
			switch change.Value {
			case "on":
				args = append(args, "--"+change.Name)
			case "off":
				args = append(args, "--"+change.Name+"=off")
			default:
				args = append(args, "--"+change.Name, change.Value)
			}
		}
		if i == 0 || len(args) < len(shortest) {
			shortest = args
		}
	}
	return shortest
}
