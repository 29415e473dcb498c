package levelroom

import (
	"context"
	"image"
	"maps"
	"slices"
	"time"

	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/cave"
)

// reach returns the tiles whose chunks are held.
func (m *walkMode) reach() image.Rectangle {
	v := m.host.View()
	return m.tiling(v).under(image.Rect(0, 0, v.Width, v.Height)).Inset(-8).Union(m.walker.Around())
}

// stock forgets the chunks that are out of reach and makes those that are not, the nearest first.
func (m *walkMode) stock() {
	reach := m.reach()
	low, _ := m.walker.Locate(reach.Min)
	high, _ := m.walker.Locate(reach.Max.Sub(image.Pt(1, 1)))
	maps.DeleteFunc(m.chunks, func(c [2]int64, _ *level.Map) bool {
		return c[0] < low[0]-1 || c[0] > high[0]+1 || c[1] < low[1]-1 || c[1] > high[1]+1
	})
	var missing [][2]int64
	for y := max(low[1], -cave.MaxChunk); y <= min(high[1], cave.MaxChunk); y++ {
		for x := max(low[0], -cave.MaxChunk); x <= min(high[0], cave.MaxChunk); x++ {
			if m.chunks[[2]int64{x, y}] == nil {
				missing = append(missing, [2]int64{x, y})
			}
		}
	}
	if len(missing) == 0 || m.growing || m.problem != nil {
		return
	}
	far := func(c [2]int64) int {
		x, y := int(c[0]-m.walker.Chunk[0]), int(c[1]-m.walker.Chunk[1])
		return x*x + y*y
	}
	slices.SortStableFunc(missing, func(a, b [2]int64) int { return far(a) - far(b) })
	world := m.world
	m.growing = true
	m.host.Go("walk", func(ctx context.Context) func() error {
		grown, err := world.growChunks(ctx, missing)
		return func() error {
			m.growing = false
			if world == m.world {
				m.problem = err
				maps.Copy(m.chunks, grown)
			}
			return nil
		}
	})
}

func (p cavePlan) growChunks(ctx context.Context, chunks [][2]int64) (map[[2]int64]*level.Map, error) {
	o, grown, began := p.options(p.size), map[[2]int64]*level.Map{}, time.Now()
	for _, at := range chunks {
		c, err := cave.Chunk(ctx, o, at[0], at[1])
		if err != nil {
			return nil, err
		}
		grown[at] = c.Map
		if time.Since(began) > growthTime {
			break
		}
	}
	return grown, nil
}
