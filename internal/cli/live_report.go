package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/formic-lab/formic/internal/player"
	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/live/cue"
)

// replay returns the command that renders a take.
func (f *liveFlags) replay(show *liveShow) string {
	command := "formic live"
	for i, file := range []string{f.record.v, f.clip.v, f.audio.v} {
		if strings.ContainsAny(file, " '&()") {
			file = `"` + file + `"`
		}
		if file != "" {
			command += " --" + []string{"cues", "clip", "audio"}[i] + " " + file
		}
	}
	return command + fmt.Sprintf(" --size %dx%d -o take.mp4", show.Size.X, show.Size.Y)
}

func (f *liveFlags) report(p *player.Performance, written []record.Written, signalled bool) error {
	population := p.Field().Population()
	verb := "Played"
	if signalled {
		verb = "Interrupted after"
	}
	text := fmt.Sprintf("%s %s s: round %s, %s", verb, cue.FormatTime(p.Now().Round(time.Millisecond)),
		words.Number(p.Round()), words.Count(int64(population), "painted cell"))
	if f.audio.given {
		text += ", " + words.Count(int64(len(p.Onsets)), "onset")
	}
	text += ".\n" + f.remark(p.Settings) + describeWritten(written)
	if !f.json {
		_, err := fmt.Fprint(stdout, text)
		return failed(err)
	}
	if signalled {
		fmt.Fprint(stderr, text)
	}
	onsets := make([]float64, len(p.Onsets))
	for i, at := range p.Onsets {
		onsets[i] = float64(at.Milliseconds()) / 1000
	}
	return printJSON(struct {
		Rounds     int64     `json:"rounds"`
		Population int       `json:"population"`
		Onsets     []float64 `json:"onsets"`
	}{p.Round(), population, onsets})
}
