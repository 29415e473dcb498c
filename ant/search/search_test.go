package search

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/grid"
)

func Example() {
	family, _ := Letters(grid.Square, Range{2, 4}, []ant.Turn{ant.Left, ant.Right})
	s, summary := Search{Family: family, Budget: Budget{Steps: 1e6, Memory: 64 << 20}}, NewSummary(1)
	err := s.Run(context.Background(), batch.Pool{}, func(records []Record) error {
		for _, r := range records {
			summary.Add(r)
		}
		return nil
	})
	fmt.Println(family.Spec, err)
	fmt.Println(summary.Longest[0].Rule, summary.Longest[0].Period)
	// Output:
	// 10 rules of 2 to 4 colours with turns RL <nil>
	// RRLR 384
}

func collect(t *testing.T, s Search, workers int) map[int]Record {
	t.Helper()
	found := map[int]Record{}
	err := s.Run(t.Context(), batch.Pool{Workers: workers}, func(records []Record) error {
		for _, r := range records {
			if _, twice := found[r.N]; twice {
				t.Errorf("case %d came twice", r.N)
			}
			found[r.N] = r
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestRecordsAreThoseOfAnalyzeHoweverShared(t *testing.T) {
	tables, _ := Tables(grid.Square, Range{1, 1}, Range{1, 3}, turnsOf(t, grid.Square, "LRNU"))
	soups, _ := Soups(parse(t, grid.Cube, "RLUD"), 15, 0.4, grid.Point{X: 3, Y: 4, Z: 5}, 7)
	for _, family := range []*Family{tables, soups} {
		budget, want := Budget{Steps: 20_000, Memory: 64 << 20}, map[int]Record{}
		settled := func(i int) bool { return i%5 == 3 }
		for i := range family.Count {
			if settled(i) {
				continue
			}
			w, _ := ant.New(ant.Lone(parse(t, family.Lattice, family.Case(i).Rule)))
			if family == soups {
				_ = w.Soup(t.Context(), grid.Centred(grid.Point{X: 3, Y: 4, Z: 5}), 0.4, 7+uint64(i))
			}
			report, err := analysis.Analyze(t.Context(), w, analysis.Options{Steps: budget.Steps})
			if err != nil {
				t.Fatal(err)
			}
			want[i+1] = Record{Case: family.Case(i), Result: report.Result}
			if want[i+1].Unnamed() {
				want[i+1], _ = want[i+1].Named(t.Context(), family.Lattice, budget.Memory)
			}
		}
		for _, workers := range []int{1, 7} {
			if got := collect(t, Search{family, budget, settled}, workers); !reflect.DeepEqual(got, want) {
				t.Errorf("%s on %d workers differs", family.Spec, workers)
			}
		}
	}
}

func TestRunningOutOfMemorySettlesOnlyThatMemory(t *testing.T) {
	family, _ := ReadList(strings.NewReader("LRRRRRLLR"), grid.Square, nil)
	budget := Budget{Steps: 1e9, Memory: 1 << 20}
	r := collect(t, Search{Family: family, Budget: budget}, 1)[1]
	if r.Limit != "memory" || !budget.Settles(r) || (Budget{1e9, 2 << 20}).Settles(r) || !(Budget{1000, 2 << 20}).Settles(r) {
		t.Errorf("%+v", r)
	}
}

func TestAnInterruptedJobKeepsWhatItFinished(t *testing.T) {
	j := job{Budget: Budget{1e15, 1 << 30}, Cases: []Case{{N: 1, Rule: "LLR"}, {N: 2, Rule: "RLR"}}}
	// The wait doubles until the first is finished, however slow the machine. The second never is.
	for wait := time.Millisecond; wait < time.Minute; wait *= 2 {
		ctx, cancel := context.WithTimeout(t.Context(), wait)
		records, err := analyse(ctx, j, analysis.NewAllowance(1<<40))
		if cancel(); err != nil || len(records) > 1 {
			t.Fatalf("%+v, %v", records, err)
		} else if len(records) == 1 && records[0].Period == 18 {
			return
		}
	}
	t.Error("nothing was kept")
}

func TestSoupsMustFitTheMemory(t *testing.T) {
	family, _ := Soups(parse(t, grid.Square, "RL"), 1, 0.5, grid.Point{X: 1e9, Y: 1e9, Z: 1}, 1)
	err := Search{Family: family, Budget: Budget{1, 1 << 30}}.Run(t.Context(), batch.Pool{}, nil)
	if !errors.As(err, new(*ant.MemoryError)) {
		t.Error(err)
	}
}

func TestTheTotalMemoryChangesNoRecord(t *testing.T) {
	// Some of these fill their memory, and some resolve.
	list := "LRRRRRLLR RL LLR RLR RRLL LLRRRLRLRLLR RRLLLRLLLRRR RLLR RRRL RRLR"
	family, _ := ReadList(strings.NewReader(list), grid.Square, nil)
	s := Search{Family: family, Budget: Budget{Steps: 2e6, Memory: 200 << 10}}
	want := collect(t, s, 1)
	if want[1].Limit != "memory" || want[2].Verdict != analysis.Highway {
		t.Fatalf("%+v", want)
	}
	for _, total := range []int64{1, 1 << 20, 3 << 20} {
		got := map[int]Record{}
		err := s.RunWithin(t.Context(), batch.Pool{Workers: 3}, total, func(records []Record) error {
			for _, r := range records {
				got[r.N] = r
			}
			return nil
		})
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("within %d bytes: %+v, %v", total, got, err)
		}
	}
}
