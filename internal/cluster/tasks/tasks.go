// Package tasks lists the work that may be sent to another machine.
package tasks

import (
	"github.com/formic-lab/formic/ant/design"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/level/evolve"
)

// Within returns every task that a worker can do, with the most bytes that a search may ask for each of
// its cases. The other tasks have fixed limits. Tuning plays tournaments, and has no task of its own.
func Within(memory int64) []batch.Task {
	return []batch.Task{search.TaskWithin(memory), design.Task(), tournament.Task, evolve.Task}
}
