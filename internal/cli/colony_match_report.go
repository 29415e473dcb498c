package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/trace"
	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/words"
)

// A matchReport is what is said once a match is over.
type matchReport struct {
	match       colonyMatch
	flags       *colonyMatchFlags
	theirs      *trace.Dump
	comparison  *trace.Comparison
	profiler    *trace.Profiler
	written     []record.Written
	interrupted bool
}

type matchJSON struct {
	Red         colony.Tally      `json:"red"`
	Black       colony.Tally      `json:"black"`
	Winner      string            `json:"winner"`
	Rounds      int               `json:"rounds"`
	Seed        uint32            `json:"seed"`
	Interrupted bool              `json:"interrupted,omitzero"`
	Compare     *trace.Comparison `json:"compare,omitzero"`
	Profile     *profilesJSON     `json:"profile,omitzero"`
}

type profilesJSON struct {
	Red   trace.Profile `json:"red"`
	Black trace.Profile `json:"black"`
}

func (r matchReport) profile(c colony.Colour) trace.Profile {
	return r.profiler.Profile(c, r.match.programs[c])
}

func (r matchReport) print() error {
	g := r.match.game
	score := g.Score()
	if r.flags.json {
		doc := matchJSON{score[colony.Red], score[colony.Black], score.Winner(), g.Round, r.match.seed, r.interrupted, r.comparison, nil}
		if r.profiler != nil {
			doc.Profile = &profilesJSON{r.profile(colony.Red), r.profile(colony.Black)}
		}
		if r.interrupted {
			fmt.Fprint(stderr, r.match.headline(true), describeWritten(r.written))
		}
		return printJSON(doc)
	}
	var text strings.Builder
	if r.comparison != nil {
		r.describeComparison(&text)
	}
	if r.comparison == nil || r.interrupted {
		text.WriteString(r.match.headline(r.interrupted) + r.match.tallies())
	}
	for colour := colony.Red; r.profiler != nil && colour <= colony.Black; colour++ {
		describeProfile(&text, colour, r.match.look.Names[colour], r.profile(colour))
	}
	out := stdout
	if r.flags.dump.v == "-" {
		out = stderr
	}
	_, err := io.WriteString(out, text.String()+describeWritten(r.written))
	return failed(err)
}

func (m colonyMatch) setting() string {
	return fmt.Sprintf("on %s, seed %d", harmlessText(m.board), m.seed)
}

func (m colonyMatch) headline(interrupted bool) string {
	outcome := map[string]string{"red": "Red wins", "black": "Black wins", "draw": "A draw"}[m.game.Score().Winner()]
	if interrupted {
		outcome = "Interrupted"
	}
	return fmt.Sprintf("%s after %s %s.\n", outcome, words.Count(int64(m.game.Round), "round"), m.setting())
}

func (m colonyMatch) tallies() string {
	text := "       food  alive  kills  carrying  brain\n"
	for colour, t := range m.game.Score() {
		text += fmt.Sprintf("%-5s %5d %6d %6d %9d  %s\n", colony.Colour(colour), t.Food, t.Alive, t.Kills, t.Carrying, harmlessText(m.look.Names[colour]))
	}
	return text
}
