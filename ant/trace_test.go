package ant

import (
	"slices"
	"testing"
)

func TestTracesEqualSingleSteps(t *testing.T) {
	var worlds, twins []*World
	var steps []int64
	var traces, wanted [][]uint32
	for seed := uint64(0); seed < 150; seed++ {
		w, r := randomWorld(t, seed, 100)
		if !w.Alone() {
			continue
		}
		alone, twin, want := w.Clone(), w.Clone(), make([]uint32, 1+r.IntN(3000))
		for i := range want {
			a := twin.Ant(0)
			want[i] = twin.Machine().Row(a.State, a.Heading) + uint32(twin.Cells().At(a.At))
			mustStep(t, twin, 1)
		}
		got := make([]uint32, len(want))
		if alone.Trace(got) != len(got) || !slices.Equal(got, want) || !alone.SameState(twin) {
			t.Fatalf("seed %d: the trace of one world differs", seed)
		}
		worlds, twins, steps = append(worlds, w), append(twins, twin), append(steps, int64(len(want)))
		if clear(got); seed%4 == 0 {
			got, want = nil, nil
		}
		traces, wanted = append(traces, got), append(wanted, want)
		if len(worlds) < 1+r.IntN(Lanes) {
			continue
		}
		for !slices.Contains(steps, 0) {
			rest := slices.Clone(traces)
			for i, trace := range rest {
				rest[i] = trace[max(len(trace)-int(steps[i]), 0):]
			}
			TraceSideBySide(worlds, steps, rest)
		}
		for i, w := range worlds {
			taken := max(len(wanted[i])-int(steps[i]), 0)
			mustStep(t, w, steps[i])
			if !slices.Equal(traces[i][:taken], wanted[i][:taken]) || !w.SameState(twins[i]) {
				t.Fatalf("seed %d: lane %d differs", seed, i)
			}
		}
		worlds, twins, steps, traces, wanted = nil, nil, nil, nil, nil
	}
}
