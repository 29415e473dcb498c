package tasks

import (
	"bytes"
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/batch"
)

func named(tasks []batch.Task, name string) batch.Task {
	return tasks[slices.IndexFunc(tasks, func(t batch.Task) bool { return t.Name() == name })]
}

// unruly is the worst runner that keeps its promises. It fills its slots, finishes
// their jobs in a random order, and has them done by its own copy of the task.
type unruly struct {
	slots  int
	random *rand.Rand
	tasks  []batch.Task
	spoil  func(result []byte) []byte // may be nil

	task   string
	jobs   [][]byte
	widest int
}

func newUnruly(slots int, seed uint64) *unruly {
	return &unruly{slots: slots, random: rand.New(rand.NewPCG(seed, 1)), tasks: Within(ant.DefaultMemory)}
}

func (u *unruly) Slots() int { return u.slots }

func (u *unruly) Run(ctx context.Context, task batch.Task, jobs iter.Seq[[]byte], done func(int, []byte) error) error {
	var held []int
	first := len(u.jobs)
	finishDownTo := func(n int) error {
		for u.widest = max(u.widest, len(held)); len(held) > n; {
			k := u.random.IntN(len(held))
			i := held[k]
			held = slices.Delete(held, k, k+1)
			result, err := named(u.tasks, task.Name()).Work(ctx, u.jobs[first+i])
			if err != nil {
				return err
			} else if u.spoil != nil {
				result = u.spoil(result)
			}
			if err := done(i, result); err != nil {
				return err
			}
		}
		return nil
	}
	u.task = task.Name()
	for job := range jobs {
		held, u.jobs = append(held, len(u.jobs)-first), append(u.jobs, job)
		if err := finishDownTo(u.slots - 1); err != nil {
			return err
		}
	}
	return finishDownTo(0)
}

func TestRunnersChangeNoResult(t *testing.T) {
	for _, r := range runs() {
		want := must(r.do(t.Context(), batch.Pool{}))
		one, many, again := newUnruly(1, 1), newUnruly(500, 2), newUnruly(500, 3)
		for _, u := range []*unruly{one, many, again} {
			if got, err := r.do(t.Context(), u); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s on %d slots gives %+v, %v; want %+v", r.name, u.slots, got, err, want)
			}
		}
		if !reflect.DeepEqual(many.jobs, again.jobs) {
			t.Errorf("%s: the bytes of its jobs differ from run to run", r.name)
		}
		if many.widest < r.width {
			t.Errorf("%s had only %d jobs out at once, want %d", r.name, many.widest, r.width)
		}
	}
}

func TestSpoiltResultsAreErrors(t *testing.T) {
	for _, r := range runs() {
		spoilers := map[string]func([]byte) []byte{
			"empty": func([]byte) []byte { return nil },
			"null":  func([]byte) []byte { return []byte("null") },
			"cut":   func(b []byte) []byte { return b[:len(b)-1] },
			"long":  func(b []byte) []byte { return append(b, 0) },
		}
		if slices.Contains([]string{"rules", "tournament", "tune"}, r.name) {
			var first []byte
			spoilers["another job's"] = func(b []byte) []byte {
				if first == nil {
					first = b
				}
				return first
			}
		}
		for how, spoil := range spoilers {
			u := newUnruly(20, 1)
			u.spoil = spoil
			if _, err := r.do(t.Context(), u); err == nil {
				t.Errorf("%s took %s results", r.name, how)
			}
		}
	}
}

// A result with a wrong byte may pass for sound, but must not bring the submitter down.
func TestWrongBytesInResults(t *testing.T) {
	for _, r := range runs() {
		var refused int
		for seed := range uint64(6) {
			u := newUnruly(20, seed)
			u.spoil = func(b []byte) []byte {
				b[u.random.IntN(len(b))] ^= 1 << u.random.IntN(8)
				return b
			}
			if _, err := r.do(t.Context(), u); err != nil {
				refused++
			}
		}
		if refused == 0 {
			t.Errorf("%s refused nothing", r.name)
		}
	}
}

func TestJobsPastALimitAreRefused(t *testing.T) {
	search := func(lattice int, memory int64, cases string) string {
		return fmt.Sprintf(`{"lattice":%d,"budget":{"steps":9,"memory":%d},"cases":[%s]}`, lattice, memory, cases)
	}
	soup := func(size string) string { return `{"rule":"RL","soup":1e-9,"size":"` + size + `"}` }
	trial := func(side, passes, maps int) string {
		return fmt.Sprintf(`{"Rule":{"stages":[{"passes":%d,"radius":1}]},"Targets":{"Width":%d,"Height":16,"Floor":[0,9000]},"Maps":%d}`, passes, side, maps)
	}
	for _, c := range []struct{ task, job, want string }{
		{"ant.search", search(3, 1<<20, `{"rule":"RL"}`), "known lattice"},
		{"ant.search", search(0, 0, `{"rule":"RL"}`), "some memory"},
		{"ant.search", search(0, 1<<50, `{"rule":"RL"}`), "the worker allows"},
		{"ant.search", search(0, 1<<20, strings.Repeat(`{"rule":"RL"},`, 96)+`{"rule":"RL"}`), "at most 96"},
		{"ant.search", search(0, 1<<20, soup("1000000000x1000000000")), "memory"},
		{"ant.search", search(0, 1<<20, soup("0x1000000000000000")), "no soup"},
		{"ant.search", search(0, 1<<20, soup("1x1x1000000000000000")), "no soup"},
		{"evolve.trial.v1", trial(16, 1, 1e9), "1 to 50 maps"},
		{"evolve.trial.v1", trial(1e9, 1, 1), "sides from"},
		{"evolve.trial.v1", trial(16, 1e9, 1), "passes"},
		{"colony.match", "seed\x00\x00\x00\x00\x01\x00\x00\x00\x00\x00\x00\x00\x01\x00\x01\x00.", "no match"},
		{"ant.design", "\xff\xff\xff\xff\x0f", "no part of a design"},
	} {
		if _, err := named(Within(ant.DefaultMemory), c.task).Work(t.Context(), []byte(c.job)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %.100q: got %v, want %q", c.task, c.job, err, c.want)
		}
	}
}

// FuzzWork holds each task to an error, or else to the same result twice.
func FuzzWork(f *testing.F) {
	tasks := Within(16 << 20)
	for _, r := range runs() {
		u := newUnruly(500, 1)
		u.spoil = func([]byte) []byte { return nil }
		_, _ = r.do(f.Context(), u) // only its first jobs are wanted
		f.Add(uint8(slices.IndexFunc(tasks, func(t batch.Task) bool { return t.Name() == u.task })), u.jobs[0])
	}
	f.Fuzz(func(t *testing.T, which uint8, job []byte) {
		// A sound job may be a very long one.
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		defer cancel()
		task := tasks[int(which)%len(tasks)]
		first, failed := task.Work(ctx, job)
		second, err := task.Work(ctx, job)
		if ctx.Err() == nil && (!bytes.Equal(first, second) || (failed == nil) != (err == nil)) {
			t.Errorf("%s gave %q, %v and then %q, %v", task.Name(), first, failed, second, err)
		}
	})
}
