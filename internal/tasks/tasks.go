// Package tasks lists the work that may be sent to another machine.
package tasks

import (
	"github.com/formic-lab/formic/ant/design"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/level/evolve"
)

// All returns every task that a worker can do. Tuning plays tournaments, and has no
// task of its own.
func All() []batch.Task {
	return []batch.Task{search.Task(), design.Task(), tournament.Task, evolve.Task}
}
