package leap

import (
	"context"
	"slices"

	"github.com/formic-lab/formic/ant"
)

// A memo is slower than stepping unless the ant repeats itself in the way that the
// memo expects, so each runs on credit. Whenever the work has grown fourfold, the
// memos that suit the world divide a small share of it between them. Each keeps
// what it saves over the means that it displaced, and gives way to that again once
// its credit is spent. So the trials lose the same share however many memos there are.

// A memo takes steps by recalling earlier ones.
type memo interface {
	// suits reports, at little cost, whether a trial is worth its share, given the work
	// so far. It is asked once for each trial, unless the memo is then in credit.
	suits(w *ant.World, work int64) bool
	// run takes up to steps steps for about that much work, and returns what it took
	// of each, and whether the cells still fit their memory. Between runs the world
	// may be stepped by other means.
	run(w *ant.World, steps, work int64) (taken, worked int64, fits bool)
}

// newMemos lists the memos. Of those that share a trial, the last goes first.
func newMemos() []memo {
	return []memo{
		&quadtree{},
	}
}

const (
	firstTrial  = 1 << 23
	trialShare  = 32 // of the work so far, that the memos may lose
	leastCredit = 1 << 20
	// A memo that is still learning regular growth covers a fifth of its work or
	// more, and on chaos a fiftieth. So its first savings count several times over.
	hopeFactor = 8
	leastHope  = 1 << 26
	maxCredit  = 1 << 28
	memoSlice  = 1 << 24 // between looks at the context
)

// An account is a memo in credit.
type account struct {
	memo
	credit int64
	hope   int64   // the extra credit that first savings may yet earn
	toBeat float64 // the work of a step by the means that it displaced

	steps, work float64 // lately
}

// grantTrial gives credit to the memos that have none and suit the world.
func (c *course) grantTrial() {
	c.nextTrial = 4 * c.work
	toBeat := float64(c.stepCost())
	for _, a := range c.accounts {
		if a.steps > 0 {
			toBeat = min(toBeat, a.work/a.steps)
		}
	}
	old := len(c.accounts)
	for _, m := range c.memos {
		inCredit := slices.ContainsFunc(c.accounts, func(a account) bool { return a.memo == m })
		if !inCredit && m.suits(c.World, c.work) {
			c.accounts = append(c.accounts, account{memo: m, toBeat: toBeat})
		}
	}
	opened := c.accounts[old:]
	for i := range opened {
		opened[i].credit = min(max(c.work/trialShare, leastCredit), maxCredit) / int64(len(opened))
		opened[i].hope = max(c.work/8, leastHope) / int64(len(opened))
	}
}

// recall takes up to n steps through the newest account's memo, and settles its credit.
func (c *course) recall(ctx context.Context, n int64) ant.Stop {
	if ctx.Err() != nil {
		return ant.Interrupted
	}
	last := len(c.accounts) - 1
	a := &c.accounts[last]
	steps, work, fits := a.run(c.World, n, min(a.credit, memoSlice))
	c.work += work
	a.steps = a.steps/2 + float64(steps)
	a.work = a.work/2 + float64(work)
	saved := int64(min(float64(steps)*a.toBeat, maxCredit))
	bonus := min(a.hope, (hopeFactor-1)*saved)
	a.hope -= bonus
	// Savings are banked only in part, so that a turn to chaos is soon noticed.
	a.credit = min(a.credit+saved+bonus-work, max(a.credit, c.work/2), maxCredit)
	if a.credit <= 0 {
		c.accounts = c.accounts[:last]
		c.nextTrial = max(c.nextTrial, 2*c.work)
	}
	if !fits {
		return ant.OutOfMemory
	}
	return ant.Done
}
