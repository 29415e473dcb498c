package maze

import "math"

// braid opens a share of the dead ends, or as many as have another way to go.
func (w *builder) braid(share float64) {
	var ends []int32
	for v, inside := range w.inside {
		if inside && w.Degree(v) == 1 {
			ends = append(ends, int32(v))
		}
	}
	shuffle(w, ends)
	// One opening may cure two dead ends, so those to keep are spared where possible.
	ends = ends[:int(math.Round(share*float64(len(ends))))]
	doomed := make([]bool, len(w.inside))
	for _, v := range ends {
		doomed[v] = true
	}
	for _, end := range ends {
		v := int(end)
		if !w.going() || w.Degree(v) != 1 {
			continue
		} else if w.Blocks() {
			w.digRun(w.breakOut(v))
			continue
		}
		for _, wanted := range []func(u int) bool{
			func(u int) bool { return doomed[u] && w.Degree(u) == 1 },
			func(u int) bool { return w.Degree(u) > 1 },
			func(int) bool { return true },
		} {
			if u := w.pick(v, func(u int) bool { return !w.Linked(v, u) && wanted(u) }); u != none {
				w.carve(v, u)
				break
			}
		}
	}
}

// breakOut returns the shortest run of rock from a dead end to other floor. It
// prefers one that keeps clear of the corridor behind, which it would only widen.
func (w *builder) breakOut(end int) []int32 {
	const reach = 64 // cells of rock to look through
	behind := w.pick(end, w.Floor)
	for _, fussy := range []bool{true, false} {
		back := map[int]int{end: end}
		for queue := []int{end}; len(queue) > 0 && len(back) < reach; queue = queue[1:] {
			v := queue[0]
			for port := range w.ports(v) {
				u := w.across(v, port)
				if _, seen := back[u]; seen || u == none {
					continue
				}
				near := u == behind || w.portTo(u, behind) != none
				if w.rock[u] && (!fussy || !near) {
					back[u], queue = v, append(queue, u)
				} else if !w.rock[u] && v != end && (!fussy || !near) {
					var run []int32
					for ; v != end; v = back[v] {
						run = append(run, int32(v))
					}
					return run
				}
			}
		}
	}
	return nil
}
