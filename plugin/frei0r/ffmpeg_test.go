//go:build plugin

package frei0r_test

import (
	"fmt"
	"os/exec"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/live"
)

func ffmpeg(t *testing.T, args ...string) []byte {
	t.Helper()
	args = append(append([]string{"-v", "error", "-nostdin"}, args...), "-vsync", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgba", "-")
	out, complaints := run(t, exec.Command(needs.Program(t, "ffmpeg"), args...))
	if complaints != "" {
		t.Error(complaints)
	}
	return out
}

func TestFFmpegSource(t *testing.T) {
	source := fmt.Sprintf("frei0r_src=size=%dx%d:framerate=30:filter_name=formic:filter_params=", width, height)
	s := live.Defaults(live.Source)
	checkFrames(t, ffmpeg(t, "-f", "lavfi", "-i", source+"None", "-frames:v", "3"),
		atRound(s, 0, nil, nil), atRound(s, 20, nil, nil), atRound(s, 40, nil, nil))

	s = settings(t, live.Source, "trail", "300", "palette", "ice", "ants", "2")
	checkFrames(t, ffmpeg(t, "-f", "lavfi", "-i", source+"'Highway on cue|palette ice|Auto|RL||0.0078'", "-ss", "12", "-frames:v", "2"),
		atRound(s, 12000, nil, nil), atRound(s, 12033, nil, nil))
}

func TestFFmpegOver(t *testing.T) {
	var film []byte
	for n := range 6 {
		film = append(film, picture(n, false).Pix...)
	}
	input := []string{"-f", "rawvideo", "-pix_fmt", "rgba", "-s", fmt.Sprintf("%dx%d", width, height), "-framerate", "25", "-i", save(t, "film", film)}
	through := func(filter string, before ...string) []byte {
		return ffmpeg(t, append(append(before, input...), "-vf", filter, "-frames:v", "2")...)
	}
	s := live.Defaults(live.Over)
	frame := func(round, ground, clip int) []byte {
		return atRound(s, round, picture(ground, false), picture(clip, false))
	}

	checkFrames(t, through("frei0r=formic_over"), frame(0, 0, 0), frame(120, 0, 1))
	// After a seek the first time is 40, which in MLT would be 40 seconds.
	checkFrames(t, through("frei0r=formic_over", "-ss", "0.04", "-copyts"), frame(120, 1, 1), frame(240, 1, 2))
	still := save(t, "still.png", encodePNG(t, picture(9, false)))
	checkFrames(t, through("setpts=PTS+40/TB,frei0r=formic_over:'||"+still+"'"), frame(120000, 9, 0), frame(120120, 9, 1))
	checkFrames(t, through("frei0r=formic_over:'|mix 0'"), picture(0, false).Pix, picture(1, false).Pix)
}
