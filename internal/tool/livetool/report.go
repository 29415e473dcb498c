package livetool

import (
	"fmt"
	"strings"
	"time"

	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
)

type report struct {
	Rounds     int64     `json:"rounds"`
	Population int       `json:"population"`
	Onsets     []float64 `json:"onsets"`
	text       string
}

func (r report) String() string { return r.text }

func (c *command) report(p *Performance, interrupted bool) report {
	r := report{Rounds: p.Round(), Population: p.Field().Population(), Onsets: []float64{}}
	for _, at := range p.Onsets {
		r.Onsets = append(r.Onsets, float64(at.Milliseconds())/1000)
	}
	verb := "Played"
	if interrupted {
		verb = "Interrupted after"
	}
	r.text = fmt.Sprintf("%s %s s: round %s, %s", verb, cue.FormatTime(p.Now().Round(time.Millisecond)),
		words.Number(r.Rounds), words.Count(r.Population, "painted cell"))
	if c.audio != "" {
		r.text += ", " + words.Count(len(r.Onsets), "onset")
	}
	r.text += ".\n" + c.remark(p.Settings)
	if interrupted && c.env.JSON {
		fmt.Fprint(c.env.Stderr, r.text)
	}
	return r
}

// remark names a flag or control that did nothing for want of another, or returns "".
// Where cues or keys may have changed the settings s on the way, it cannot tell.
func (c *command) remark(s live.Settings) string {
	switch beats := s.Get(live.RoundsPerBeat) > 0; {
	case c.cues != "" || c.env.Watch:
	case c.audio != "" && !s.Listens():
		return "The sound did not move the ants: add --audio-burst 500, or --preset flick-on-the-beat.\n"
	case c.audio == "" && s.Get(live.AudioBurst) > 0 && s.Get(live.Speed) == 0 && !beats:
		return "The ants waited for a beat: add --audio FILE, or a --speed.\n"
	case c.env.Given("tempo") && !beats && s.Get(live.ReseedBars) == 0:
		return "Nothing followed --tempo: add --rounds-per-beat 300, or --reseed-bars 8.\n"
	case c.env.Given("sensitivity") && c.audio == "":
		return "Nothing followed --sensitivity: add --audio FILE.\n"
	case c.env.Given("density") && s.Get(live.Pattern) != live.Soup:
		return "Nothing followed --density: add --pattern soup.\n"
	}
	return ""
}

// warnOfColours speaks before the performance, since one in the terminal or a stream may not end.
func (c *command) warnOfColours(p *Performance) {
	listed, painted := strings.Count(p.Settings.Text(live.Colours), ",")+1, p.Field().Colours()-1
	if c.env.Given("colours") && c.cues == "" && listed > max(painted, 1) {
		c.env.Warn("--colours has %d, but the rule paints %s: use a --rule of %d letters or more",
			listed, words.Count(painted, "colour"), listed+1)
	}
}
