package ant

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"

	"github.com/formic-lab/formic/grid"
)

// What follows stores work that is under way, so that it can go on exactly. The parts may follow
// each other in one stream; the caller gives that a version and a checksum.

// EncodeFields writes a value as JSON, after its length.
func EncodeFields(out io.Writer, fields any) error {
	text, err := json.Marshal(fields)
	if err == nil {
		_, err = out.Write(append(binary.AppendUvarint(nil, uint64(len(text))), text...))
	}
	return err
}

// DecodeFields reads what [EncodeFields] wrote.
func DecodeFields(in *bufio.Reader, fields any) error {
	length, err := binary.ReadUvarint(in)
	if err != nil {
		return err
	}
	text, err := io.ReadAll(io.LimitReader(in, int64(min(length, maxHeaderBytes))))
	if err != nil {
		return err
	}
	return json.Unmarshal(text, fields)
}

// Encode writes w. Worlds in one state give the same bytes. It works on a copy, since writing
// repacks the cells, and that would change the memory that w takes.
func (w *World) Encode(out io.Writer) error { return w.Clone().write(out) }

// DecodeWorld reads what [World.Encode] wrote, into a world that may take that much memory.
func DecodeWorld(in *bufio.Reader, memory int64) (*World, error) { return readWorld(in, memory) }

// decodeBeside reads a grid that has the shape of w, and as much room.
func (w *World) decodeBeside(in *bufio.Reader, colours int) (*grid.Grid, error) {
	return grid.Decode(in, w.setup.Shape(), colours, w.setup.roomToDecode())
}

type storedAges struct {
	Round  int64 `json:"round"`
	Rounds int64 `json:"rounds"`
	Shift  uint8 `json:"shift"`
	Owners uint8 `json:"owners,omitzero"`
}

// Encode writes the record.
func (a *Ages) Encode(out io.Writer) error {
	if err := EncodeFields(out, storedAges{a.round, a.rounds, uint8(a.shift), uint8(a.ants)}); err != nil {
		return err
	}
	return a.stamps.Clone().Encode(out)
}

// DecodeAges reads what [Ages.Encode] wrote of w.
func DecodeAges(in *bufio.Reader, w *World) (*Ages, error) {
	var stored storedAges
	if err := DecodeFields(in, &stored); err != nil {
		return nil, err
	}
	a := blankAges(w, int(stored.Owners))
	a.round, a.rounds, a.shift = stored.Round, stored.Rounds, int(stored.Shift)
	highest := a.Newest()
	if a.ByAnt() {
		highest = (a.ants + 1) * a.painted
	}
	if highest < 0 || a.Newest() < 1 || highest > newestAge {
		return nil, errors.New("the ages make no sense")
	}
	var err error
	a.stamps, err = w.decodeBeside(in, highest+1)
	return a, err
}

type storedRun struct {
	Backwards bool         `json:"backwards"`
	EndsAt    int64        `json:"endsAt"`
	EndsAs    Stop         `json:"endsAs"`
	Cycle     Cycle        `json:"cycle,omitzero"`
	Scout     *storedScout `json:"scout"`
}

type storedScout struct {
	Exhausted bool  `json:"exhausted"`
	Unvisited int64 `json:"unvisited"`
	CoveredAt int64 `json:"coveredAt"`
	Marks     bool  `json:"marks"`
	MarkMoves bool  `json:"markMoves"`
	Period    int64 `json:"period"`
	RecursAt  int64 `json:"recursAt"`
}

// Encode writes the run's world, and all that has been learnt of its ending.
func (r *Run) Encode(out io.Writer) error {
	stored := storedRun{Backwards: r.direction < 0, EndsAt: r.found.at, EndsAs: r.found.why, Cycle: r.cycle}
	parts := []func(io.Writer) error{r.world.Encode}
	if s := r.scout; s != nil {
		stored.Scout = &storedScout{s.exhausted, s.unvisited, s.coveredAt, s.mark != nil, s.markMoves, s.period, s.recursAt}
		parts = append(parts, s.start.Encode, s.ahead.Encode)
		if s.markMoves {
			parts = append(parts, s.mark.Encode)
		}
		if s.visited != nil {
			parts = append(parts, s.visited.stamps.Clone().Encode)
		}
	}
	err := EncodeFields(out, stored)
	for i := 0; i < len(parts) && err == nil; i++ {
		err = parts[i](out)
	}
	return err
}

// DecodeRun reads what [Run.Encode] wrote, and returns the run's world too. The run has no rounds
// left until [Run.Extend] gives it some.
func DecodeRun(in *bufio.Reader, memory int64) (*Run, *World, error) {
	var stored storedRun
	if err := DecodeFields(in, &stored); err != nil {
		return nil, nil, err
	}
	w, err := readWorld(in, memory)
	if err != nil {
		return nil, nil, err
	}
	r := &Run{world: w, direction: 1, end: w.Steps(), found: finding{stored.EndsAt, stored.EndsAs}}
	r.cycle = stored.Cycle
	if stored.Backwards {
		r.direction = -1
	}
	if r.found.why > Recurred || r.found.why != Done && r.roundsTo(r.found.at) < 0 {
		return nil, nil, errors.New("the ending makes no sense")
	}
	if stored.Scout != nil {
		r.scout, err = stored.Scout.decode(in, r)
	}
	return r, w, err
}

func (stored *storedScout) decode(in *bufio.Reader, r *Run) (s *scout, err error) {
	s = &scout{
		direction: r.direction, exhausted: stored.Exhausted, unvisited: stored.Unvisited, coveredAt: stored.CoveredAt,
		markMoves: stored.MarkMoves, period: stored.Period, recursAt: stored.RecursAt,
	}
	worlds := []**World{&s.start, &s.ahead}
	if s.markMoves {
		worlds = append(worlds, &s.mark)
	}
	for _, w := range worlds {
		if *w, err = readWorld(in, r.world.setup.Memory); err != nil {
			return nil, err
		}
		if err := (Snapshot{r.world, *w}).checkStart(); err != nil {
			return nil, err
		}
	}
	if stored.Marks {
		s.mark = cmp.Or(s.mark, s.start)
	}
	if s.unvisited > 0 {
		s.visited = newVisits(nil)
		s.visited.stamps, err = r.world.decodeBeside(in, 2)
	}
	return s, err
}

// Clock returns that of the run's world.
func (r *Run) Clock() int64 { return r.world.Steps() }

// Extend lets the run go on until that clock reading, unless it ends sooner.
func (r *Run) Extend(clock int64) error {
	if r.roundsTo(clock) < 0 {
		return errors.New("the run is already past that step")
	}
	if err := r.world.CheckSteps(clock - r.world.Steps()); err != nil {
		return err
	}
	r.end, r.endsAs = clock, Done
	r.settle()
	return nil
}
