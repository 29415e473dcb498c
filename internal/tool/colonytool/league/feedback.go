package league

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
)

// An entry has one replay, and up to three more, one for each so many matches: feedback must add little time.
const matchesPerReplay = 50

// A part is one entry's feedback. It may be handed to the author, so it quotes nobody else's files, and
// names no other entry but the opponent in a match that it shows.
type part struct {
	ID, Name, Setting string
	Fault             string // why it did not play
	Place             string // in the standings
	tournament.Record
	Worst   *shownMatch // nil if it has not played
	AtHome  *shownMatch // its worst against a built-in brain, which needs no other hand-in
	Replays *replays    // nil after Ctrl-C

	entry  *candidate
	sample []bout // to replay, the worst first
	path   string // of its own page, if any
}

// A bout is a match from one side.
type bout struct {
	tournament.Match
	score colony.Score
	as    colony.Colour
}

func (b bout) lead() int { return b.score[b.as].Food - b.score[b.as.Other()].Food }
func (b bout) foe() int  { return [2]int{b.Black, b.Red}[b.as] }

type shownMatch struct {
	Title, Summary, Command string
	Ant                     string // the id of one of the entry's, if it has any
}

// newParts returns a part for each entry that plays, in their order, and then for each that failed.
func newParts(playing, failed []*candidate) (parts []*part) {
	for _, group := range [][]*candidate{playing, failed} {
		names := make([]Named, len(group))
		for i, c := range group {
			names[i] = c.Named
		}
		nameEach(names)
		for i, c := range group {
			c.Name = names[i].Name
			parts = append(parts, &part{ID: fmt.Sprint("f", len(parts)+1), Name: c.Name, Fault: c.fault(), entry: c})
		}
	}
	return parts
}

// owns reports whether a file is part of the hand-in. An import may reach into another student's.
func (c *candidate) owns(file string) bool {
	if isContestFile := !c.isSource && !lang.IsSource(c.Source); isContestFile || brains.Has(file) {
		return true
	}
	return resolve(file) == c.target || c.student != "" && contains(resolve(c.student), resolve(file))
}

func (c *candidate) fault() string {
	if c.err == nil {
		return ""
	}
	if e, placed := errors.AsType[*lang.Error](c.err); placed && !c.owns(e.File) {
		return words.OneLine(fmt.Sprint(e.Position, ": the fault is in this imported file"))
	}
	return strings.Map(words.Harmless, c.err.Error())
}

// atHome returns the entry's path as its author has it.
func (c *candidate) atHome() string {
	if c.path == "" {
		return c.Source
	}
	steps := splitPath(c.Source)
	path := filepath.Join(steps[len(steps)-max(c.depth, 1):]...)
	if brains.Has(path) {
		return "./" + path
	}
	return path
}

// giveFeedback fills in the parts. If ctx ends, those that are left have no replays.
func (r *Report) giveFeedback(ctx context.Context, parts []*part, bar tool.Progress) error {
	r.parts = parts
	for _, p := range parts {
		p.Setting = r.title() + ", " + r.setting()
	}
	for _, s := range r.standings {
		parts[s.Entry].Record = s.Record
		if !r.tournament.Plan().Gauntlet {
			parts[s.Entry].Place = fmt.Sprintf("Place %d of %d", s.Rank, len(r.standings))
		}
	}
	r.chooseMatches()
	// The programs are here, so this stays off any cluster.
	task := batch.NewFunc("colony.feedback", func(ctx context.Context, entry int) (*replays, error) {
		return r.replay(ctx, parts[entry])
	})
	entries, done := make([]int, len(r.Entries)), int64(0)
	for i := range entries {
		entries[i] = i
	}
	err := task.Each(ctx, batch.Pool{}, slices.Values(entries), func(entry int, found *replays) error {
		parts[entry].Replays, done = found, done+1
		bar.Set(done)
		return nil
	})
	if errors.Is(err, ctx.Err()) {
		return nil
	}
	return err
}

// chooseMatches finds each entry's worst and best matches, and some to replay from evenly through the rest.
func (r *Report) chooseMatches() {
	type choice struct {
		worst, best, atHome *bout
		seen                int
	}
	choices := make([]choice, len(r.Entries))
	for m, score := range r.tournament.Scores() {
		for colour, entry := range [2]int{m.Red, m.Black} {
			b, c, p := bout{m, score, colony.Colour(colour)}, &choices[entry], r.parts[entry]
			if c.worst == nil || b.lead() < c.worst.lead() {
				c.worst = new(b)
			}
			if c.best == nil || b.lead() > c.best.lead() {
				c.best = new(b)
			}
			if r.parts[b.foe()].entry.path == "" && (c.atHome == nil || b.lead() < c.atHome.lead()) {
				c.atHome = new(b)
			}
			c.seen++
			if c.seen == p.Matches()/3 || c.seen == 2*p.Matches()/3 {
				p.sample = append(p.sample, b)
			}
		}
	}
	for entry, c := range choices {
		p := r.parts[entry]
		if c.worst == nil {
			continue
		}
		p.sample = slices.Insert(p.sample, 0, *c.worst, *c.best)
		p.sample = slices.Compact(p.sample[:min(len(p.sample), 1+p.Matches()/matchesPerReplay)])
		p.Worst = r.show(*c.worst, r.Entries[entry].quoted)
		if c.atHome != nil {
			p.AtHome = r.show(*c.atHome, quote(p.entry.atHome()))
		}
	}
}

// show describes a match, with a command in which the entry has the given path.
func (r *Report) show(b bout, quoted string) *shownMatch {
	sides := [2]string{r.Entries[b.Red].quoted, r.Entries[b.Black].quoted}
	sides[b.as] = quoted
	summary := fmt.Sprintf("%s food to %s, as %s against %s on world %s.", words.Number(b.score[b.as].Food),
		words.Number(b.score[b.as.Other()].Food), b.as, r.Entries[b.foe()].Name, r.Worlds[b.Board].Name)
	title := [...]string{"Its worst loss", "It never lost: a draw", "It never lost: its narrowest win"}
	ant := firstAnt(r.tournament.Plan().Boards[b.Board], b.as)
	return &shownMatch{title[b.score.Points(b.as)], summary, r.command(b.Match, sides), ant}
}

// firstAnt returns the lowest id of a colour, or "". Ids count the hills' cells.
func firstAnt(board *colony.Board, colour colony.Colour) string {
	hills, id := [2]colony.Terrain{colony.RedHill, colony.BlackHill}, 0
	for _, t := range board.Terrain {
		switch t {
		case hills[colour]:
			return strconv.Itoa(id)
		case hills[colour.Other()]:
			id++
		}
	}
	return ""
}
