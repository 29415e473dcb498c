package colonytool

import (
	"fmt"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/trace"
	"github.com/formic-lab/formic/internal/words"
)

// A matchReport is what is said once a match is over.
type matchReport struct {
	Red         colony.Tally      `json:"red"`
	Black       colony.Tally      `json:"black"`
	Winner      string            `json:"winner"`
	Rounds      int               `json:"rounds"`
	Seed        uint32            `json:"seed"`
	Interrupted bool              `json:"interrupted,omitzero"`
	Compare     *trace.Comparison `json:"compare,omitzero"`
	Profile     *profiles         `json:"profile,omitzero"`
	Trace       *trace.Story      `json:"trace,omitzero"`

	match *matchCommand
}

type profiles struct {
	Red   trace.Profile `json:"red"`
	Black trace.Profile `json:"black"`
}

func (c *matchCommand) report(comparison *trace.Comparison, interrupted bool) matchReport {
	score := c.Game.Score()
	r := matchReport{
		Red: score[colony.Red], Black: score[colony.Black], Winner: score.Winner(), Rounds: c.Game.Round,
		Seed: c.GameSeed(), Interrupted: interrupted, Compare: comparison, Trace: c.story, match: c,
	}
	if c.census != nil {
		r.Profile = &profiles{
			Red:   trace.NewProfile(c.census.States[colony.Red], c.Programs[colony.Red]),
			Black: trace.NewProfile(c.census.States[colony.Black], c.Programs[colony.Black]),
		}
	}
	return r
}

func (r matchReport) String() string {
	var text strings.Builder
	if r.Trace != nil {
		r.match.describeStory(&text)
	}
	if r.Compare != nil {
		r.describeComparison(&text)
	}
	if r.Compare == nil || r.Interrupted {
		text.WriteString(r.headline() + "       food  alive  kills  carrying  brain\n")
		for colour, t := range r.match.Game.Score() {
			fmt.Fprintf(&text, "%-5s %5d %6d %6d %9d  %s\n",
				colony.Colour(colour), t.Food, t.Alive, t.Kills, t.Carrying, words.OneLine(r.match.names[colour]))
		}
	}
	if r.Profile != nil {
		describeProfile(&text, colony.Red, r.match.names[colony.Red], r.Profile.Red)
		describeProfile(&text, colony.Black, r.match.names[colony.Black], r.Profile.Black)
	}
	return text.String()
}

// Outcome says who has won.
func Outcome(score colony.Score) string {
	return [...]string{"Black wins", "A draw", "Red wins"}[score.Points(colony.Red)]
}

func (r matchReport) headline() string {
	outcome := Outcome(r.match.Game.Score())
	if r.Interrupted {
		outcome = "Interrupted"
	}
	return fmt.Sprintf("%s after %s %s.\n", outcome, words.Count(r.Rounds, "round"), r.match.Where())
}
