package liveroom

import (
	"testing"

	"github.com/formic-lab/formic/internal/studio/roomtest"
)

func TestReleasedLinksKeepTheirMeaning(t *testing.T) {
	roomtest.CheckPins(t, bare, "live.gif", []roomtest.Pin{
		{
			Link:    "duration=1",
			Back:    "duration=1",
			Command: "formic live --preset ice-heart --duration 0 -o live.gif",
		},
		{
			Link:    "preset=none&duration=2",
			Back:    "preset=none&duration=2",
			Command: "formic live --duration 0 -o live.gif",
		},
		{
			Link:    "preset=swarm&show-ants=off&reverse=on&duration=1",
			Back:    "preset=swarm&reverse=on&show-ants=off&duration=1",
			Command: "formic live --preset swarm --reverse --show-ants=off --duration 0 -o live.gif",
		},
		{
			Link:    "speed=5&preset=big-square&duration=1",
			Back:    "preset=big-square&speed=5&duration=1",
			Command: "formic live --preset big-square --speed 5 --duration 0 -o live.gif",
		},
		{
			Link:    "preset=swarm&rule=RL&duration=1",
			Back:    "preset=swarm&rule=RL&duration=1",
			Command: "formic live --preset swarm --rule RL --duration 0 -o live.gif",
		},
		{
			Link:    "preset=swarm&rule=RLR&typed-rule=LLR&duration=1",
			Back:    "preset=swarm&rule=RLR&typed-rule=LLR&duration=1",
			Command: "formic live --preset swarm --rule RLR --typed-rule LLR --duration 0 -o live.gif",
		},
		{
			Link:    "preset=none&rule=LRRL&Palette=Heat&gap=0.25&duration=1",
			Back:    "preset=none&typed-rule=LRRL&gap=0.25&palette=heat&duration=1",
			Command: "formic live --typed-rule LRRL --gap 0.25 --palette heat --duration 0 -o live.gif",
		},
		{
			Link:    "preset=none&pattern=soup&density=0.4&seed=7&cell_size=40&duration=1",
			Back:    "preset=none&pattern=soup&density=0.4&seed=7&cell-size=40&duration=1",
			Command: "formic live --pattern soup --density 0.4 --seed 7 --cell-size 40 --duration 0 -o live.gif",
		},
		{
			Link:    "preset=none&speed-slider=120&ants-slider=60&duration=1",
			Back:    "preset=none&ants=4&speed=1000&duration=1",
			Command: "formic live --ants 4 --speed 1000 --duration 0 -o live.gif",
		},
		{
			Link:    "preset=none&mix=0.5&invert=yes&mix=1&clip-color=1&duration=1",
			Back:    "preset=none&duration=1&invert=on&mix=1&clip-colour=1",
			Command: "formic live --duration 0 -o live.gif",
		},
		{
			Link:    "preset=none&size=640x360&fps=60&duration=1",
			Back:    "preset=none&duration=1&size=640x360&fps=60",
			Command: "formic live --duration 0 --size 640x360 --fps 60 -o live.gif",
		},
		{
			Link:    "preset=none&fps=24&size=512&fps=&duration=0",
			Back:    "preset=none&duration=0&size=512x512",
			Command: "formic live --duration 0 --size 512x512 -o live.gif",
		},
		{
			Link:    "preset=none&cues=0 speed 10/0.5 palette heat/1 reseed/2 end&fps=25",
			Back:    "preset=none&cues=0 speed 10/0.5 palette heat/1 reseed/2 end&fps=25",
			Command: "formic live --cues take.cues --fps 25 -o live.gif",
		},
		{
			Link:    "preset=flick-on-the-beat&midi=cc21.1:speed,note36.10:preset-swarm",
			Back:    "preset=flick-on-the-beat&duration=14&midi=cc21.1:speed,note36.10:preset-swarm",
			Command: "formic live --preset flick-on-the-beat --duration 0 -o live.gif",
		},
		{
			Link:    "preset=none&speed=1k&trail=300",
			Back:    "preset=none&speed=1000&trail=300&duration=14",
			Command: "formic live --preset highway-on-cue --duration 0 -o live.gif",
		},
	})
}
