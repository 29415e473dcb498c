package lang

import (
	"context"
	"encoding/binary"
	"path"
	"strings"
	"sync"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/shrink"
	"github.com/formic-lab/formic/internal/words"
)

// MaxExpanded is the most states that a brain may have before equal ones are merged.
const MaxExpanded = 300_000

// MaxWork bounds the time and memory of a compilation, in steps: ops run and bytes kept.
const MaxWork = 100_000_000

// workPerLook is a few milliseconds of work.
const workPerLook = 20_000

// An expansion turns code into states, by running it every way that it can go.
//
// A situation is an action that is about to take a turn, with all that the ant will
// need afterwards. Each new one gets states for its plan; then each result of the
// plan is run on to the next situation. Whatever lies between costs an ant nothing.
type expansion struct {
	*code
	ctx      context.Context
	nextLook int     // the work at which ctx is next asked
	values   []value // of the constants
	pending  []bool
	plans    map[string]*plan
	biases   map[*plan]string

	situations []situation
	seen       map[string]int32 // the first state of each situation
	states     []shrink.State
	arrivals   []arrival
	lastRun    []int // in which each label was passed
	runs, work int
	key        []byte
	warned     map[pos]bool
	warnings   []string
}

type situation struct {
	memory string // packed
	plan   *plan
	first  int32 // of its states
}

// An arrival is a state that follows a label.
type arrival struct{ label, state int32 }

// Compile makes the brain, with the given values for any of its parameters.
// A fault in the source, too many states among them, is an [*Error].
func (s *Source) Compile(values map[string]int) (*Program, error) {
	return s.CompileContext(context.Background(), values)
}

// CompileContext is [Source.Compile], but gives up with ctx's error if that ends.
func (s *Source) CompileContext(ctx context.Context, values map[string]int) (p *Program, err error) {
	if err := s.CheckValues(values); err != nil {
		return nil, err
	}
	defer catch(&err)
	e := &expansion{
		ctx: ctx, code: s.code, values: make([]value, len(s.constants)), pending: make([]bool, len(s.constants)), lastRun: make([]int, len(s.labels)),
		plans: map[string]*plan{}, biases: map[*plan]string{}, seen: map[string]int32{}, warned: map[pos]bool{},
	}
	for _, c := range s.params {
		if n, given := values[c.name.text]; given {
			e.values[c.index] = number(n)
		}
	}
	e.expand()
	states, renumbered := shrink.States(e.states)
	if len(states) > colony.MaxStates {
		panic(e.blame(words.Number(int64(len(states))), renumbered))
	}
	e.seen, e.states = nil, nil
	name := path.Base(s.files[0].name)
	return &Program{
		Name: strings.TrimSuffix(name, path.Ext(name)), Brain: shrink.Pack(states), Expanded: len(renumbered), Warnings: e.warnings,
		source: sync.OnceValue(func() *sourceMap { return e.sourceMap(renumbered, len(states)) }),
	}, nil
}

func (e *expansion) expand() {
	m := &machine{expansion: e, memory: memory{known: make([]value, len(e.globals)), frames: []frame{{}}}}
	for _, c := range e.constants {
		m.constantValue(c)
	}
	m.advance()
	var ends []int32
	for i := 0; i < len(e.situations); i++ {
		s := e.situations[i]
		ends = ends[:0]
		for _, result := range s.plan.results {
			m.unpack(s.memory)
			m.push(result)
			ends = append(ends, m.advance())
		}
		state := func(target int32) int32 {
			if target < 0 {
				return ends[^target]
			}
			return s.first + target
		}
		for j, step := range s.plan.steps {
			e.states[int(s.first)+j] = shrink.State{Do: step.Do, Yes: state(step.Yes), No: state(step.No)}
		}
	}
}

// advance runs on to the next situation, and returns its first state.
func (m *machine) advance() int32 {
	m.runs++
	passed := len(m.arrivals)
	p := m.run()
	m.forget(m.code)
	m.key = binary.AppendUvarint(m.pack(m.key[:0]), uint64(p.id))
	first, seen := m.seen[string(m.key)]
	if !seen {
		s := situation{string(m.key), p, int32(len(m.states))}
		first, m.seen[s.memory] = s.first, s.first
		m.situations, m.states = append(m.situations, s), append(m.states, p.steps...)
		if len(m.states) > MaxExpanded {
			panic(m.blame("more than "+words.Number(MaxExpanded), nil))
		}
	}
	for i := range m.arrivals[passed:] {
		m.arrivals[passed+i].state = first
	}
	if m.work += len(m.key); m.work > MaxWork && len(m.states) > colony.MaxStates {
		panic(m.blame("more than "+words.Number(int64(len(m.states))), nil))
	}
	m.checkWork(m.op().at)
	return first
}

func (e *expansion) checkWork(at pos) {
	if e.work >= e.nextLook {
		e.nextLook = e.work + workPerLook
		if err := e.ctx.Err(); err != nil {
			panic(interruption{err})
		}
	}
	if e.work > MaxWork {
		fail(at, "the brain takes more than %s steps to work out: do less between instructions", words.Number(MaxWork))
	}
}

func (e *expansion) pass(label int) {
	if e.lastRun[label] != e.runs {
		e.lastRun[label], e.arrivals = e.runs, append(e.arrivals, arrival{label: int32(label)})
	}
}

func (e *expansion) warn(at pos, message string) {
	if !e.warned[at] {
		e.warned[at], e.warnings = true, append(e.warnings, at.String()+": "+message)
	}
}

// survivors calls visit with the memory of each situation, and the states that its own became.
func (e *expansion) survivors(renumbered []int32, visit func(m *memory, o *op, states []int32)) {
	var m memory
	for _, s := range e.situations {
		m.unpack(s.memory)
		visit(&m, &e.ops[m.frames[len(m.frames)-1].pc-1], renumbered[s.first:int(s.first)+len(s.plan.steps)])
	}
}
