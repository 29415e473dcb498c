package colonytool

import (
	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
)

// BreakForms lists what a break can be on.
const BreakForms = "kill, delivery, turn, a label, line N or state N"

const watchHelp = `Watch and debug a match in the terminal: play it both ways, follow an ant through
its source, and stop on breaks. Press ? for the keys. Without a terminal, it prints
the board once: at the first break, or else at --at.

`

const watchExamples = `  formic colony watch
  formic colony watch forager forager --board 7 --markers red:012
  formic colony watch --at 5000 --ant 12
  formic colony watch --break delivery --break kill`

// A WatchedMatch is a match, and where its debugger begins.
type WatchedMatch struct {
	Match
	At, Ant setting.Optional[int]
	Breaks  []string
}

// NewWatch returns formic colony watch, which hands its match to a debugger.
func NewWatch(debugger func(*tool.Env, *WatchedMatch) (tool.Job, error)) tool.Tool {
	m := &WatchedMatch{Match: Match{Settings: Defaults()}}
	event := setting.Words("EVENT").Offering("kill", "delivery", "turn")
	return tool.Tool{
		Name: "colony watch", Arguments: "[RED [BLACK]]", Short: "Watch and debug a match in the terminal",
		Long: watchHelp + brainsHelp(), Examples: watchExamples, Complete: CompleteBrain,
		Settings: append(m.Table(),
			setting.Maybe(&m.At, "at", setting.Whole(0, MostRounds).As("ROUND"), "begin after this round, paused"),
			setting.Maybe(&m.Ant, "ant", antID().As("ID"), "select this ant (default 0)"),
			setting.List(&m.Breaks, "break", event, "pause on an EVENT (repeatable): "+BreakForms),
		),
		Prepare: func(env *tool.Env) (tool.Job, error) {
			if err := m.load(env); err != nil {
				return nil, err
			}
			return debugger(env, m)
		},
	}
}

func antID() setting.Type[int] { return setting.Whole(0, colony.MaxSide*colony.MaxSide) }

// Compass names the directions, in order.
var Compass = [6]string{"east", "south-east", "south-west", "west", "north-west", "north-east"}

// NextAnt returns the next living ant by id that is wanted, or with a way of -1 the one before.
// It goes round at the ends, and both takes and gives [colony.NoAnt] for none.
func NextAnt(g *colony.Game, id, way int, wanted func(colony.Ant) bool) int {
	if id == colony.NoAnt && way < 0 {
		id = 0
	}
	for range g.Ants {
		id = (id + way + len(g.Ants)) % len(g.Ants)
		if a := g.Ants[id]; !a.Dead && wanted(a) {
			return id
		}
	}
	return colony.NoAnt
}
