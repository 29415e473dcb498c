package leap

import (
	"context"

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
	// so far. It is asked once for each trial, unless the memo is then in use.
	suits(w *ant.World, work int64) bool
	// run takes up to steps steps for about that much work, and returns what it took
	// of each, and whether the cells still fit their memory. Between runs the world
	// may be stepped by other means.
	run(w *ant.World, steps, work int64) (taken, worked int64, fits bool)
}

// newMemos lists the memos. Of those that share a trial, the last goes first.
func newMemos(t *traveller) []memo {
	return []memo{
		&quadtree{},
		&trips{},
		&strip{},
		t,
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
	trial  int64   // the work that it may do before the next memo has its turn
	hope   int64   // the extra credit that first savings may yet earn
	toBeat float64 // the work of a step by the means that it displaced

	steps, work float64 // lately
}

// grantTrial gives credit to the memos that suit the world, but for the one in use.
func (c *course) grantTrial() {
	c.nextTrial, c.waiting = 4*c.work, nil
	c.accounts = c.accounts[max(0, len(c.accounts)-1):]
	for _, m := range c.memos {
		inUse := len(c.accounts) > 0 && c.accounts[0].memo == m
		if !inUse && m.suits(c.World, c.work) {
			c.waiting = append(c.waiting, account{memo: m})
		}
	}
	sharers := int64(len(c.waiting))
	for i := range c.waiting {
		a := &c.waiting[i]
		a.credit = min(max(c.work/trialShare, leastCredit), maxCredit) / sharers
		a.trial, a.hope = a.credit, max(c.work/8, leastHope)/sharers
	}
}

// admit begins the next memo's trial, once the last one's is over.
func (c *course) admit() {
	toBeat := float64(c.stepCost())
	for _, a := range c.accounts {
		if a.trial > 0 {
			return
		}
		toBeat = min(toBeat, a.work/max(a.steps, 1))
	}
	if last := len(c.waiting) - 1; last >= 0 {
		c.waiting[last].toBeat = toBeat
		c.accounts, c.waiting = append(c.accounts, c.waiting[last]), c.waiting[:last]
	}
}

// recall takes up to n steps through the newest account's memo, and settles its credit.
func (c *course) recall(ctx context.Context, n int64) ant.Stop {
	if ctx.Err() != nil {
		return ant.Interrupted
	}
	c.admit()
	last := len(c.accounts) - 1
	a := &c.accounts[last]
	steps, work, fits := a.run(c.World, n, min(a.credit, memoSlice))
	c.work += work
	a.trial -= work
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
