package lang

import (
	"fmt"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/words"
)

const (
	maxDepth     = 100   // of calls
	maxConstants = 1_000 // that wait on each other; each takes some of the Go stack
)

// A machine is one ant as the compiler imagines it. It runs all that takes no turn.
type machine struct {
	*expansion
	memory
	constant bool // it works out a constant, so there is no ant
	waiting  int  // constants that are being worked out
}

func (m *machine) frame() *frame { return &m.frames[len(m.frames)-1] }

// op returns the op under way. A frame's pc is already past it.
func (m *machine) op() *op { return &m.ops[m.frame().pc-1] }

func (m *machine) push(v value) { m.stack = append(m.stack, v) }
func (m *machine) pop() value   { return m.take(1)[0] }

// take pops n values, which are valid until the next push.
func (m *machine) take(n int) []value {
	rest := len(m.stack) - n
	taken := m.stack[rest:]
	m.stack = m.stack[:rest]
	return taken
}

// run goes on as far as an action that takes a turn, and returns its plan. At the
// end of a constant it returns nil.
func (m *machine) run() *plan {
	var spin spinner
	for steps := 0; ; steps++ {
		f := m.frame()
		o := &m.ops[f.pc]
		f.pc++
		if m.work++; steps > longRun {
			spin.watch(m)
		}
		switch o.code {
		case opPush:
			m.push(o.v)
		case opConstant:
			m.push(m.constantValue(m.constants[o.n]))
		case opLoad:
			v := *m.slot(o.variable)
			if v.kind == nothing {
				m.fail("%s has no value here: a goto skipped its declaration", o.variable.name.text)
			}
			m.push(v)
		case opStore:
			m.store(o.variable, m.pop())
		case opPop:
			m.pop()
		case opDuplicate:
			m.push(m.stack[len(m.stack)-1])
		case opUnary:
			m.push(m.unary(o.text, m.pop()))
		case opBinary:
			pair := m.take(2)
			m.push(m.binary(o.text, pair[0], pair[1]))
		case opCase:
			args := m.take(1 + o.n)
			m.push(number(m.firstCase(args[0], o.list, args[1:])))
		case opJump:
			f.pc = o.n
		case opBranch:
			if m.condition(m.pop()) == o.v {
				f.pc = o.n
			}
		case opTable:
			f.pc = o.list[m.between(number(m.ordinal(m.pop())), "the index of this table", 0, len(o.list)-1)]
		case opLabel:
			m.pass(o.n)
		case opCall, opTailCall:
			m.call(o)
		case opReturn:
			result := m.pop()
			m.stack, m.frames = append(m.stack[:f.base], result), m.frames[:len(m.frames)-1]
		case opResult:
			if m.stack[len(m.stack)-1].kind == nothing {
				m.fail("%s ended without returning a value", o.text)
			}
		case opHalt:
			return nil
		default:
			if m.constant {
				m.fail("a constant cannot depend on what an ant does")
			}
			p := m.act(o)
			if len(p.steps) > 0 {
				return p
			}
			m.push(p.results[0])
		}
	}
}

func (m *machine) condition(v value) value {
	if v.kind >= conditionKind && v.kind < firstEnum {
		m.fail("%s needs a place after it, such as (here) or (ahead)", m.describe(v))
	}
	m.need(v, truthKind)
	return v
}

func (m *machine) slot(v *variable) *value {
	if !v.global {
		return &m.stack[m.frame().base+v.slot]
	} else if m.constant {
		m.fail("a constant cannot depend on the variable %s", v.name.text)
	}
	return &m.known[v.slot]
}

func (m *machine) store(to *variable, v value) {
	if to.low != nil {
		if low, high := m.constantValue(to.low), m.constantValue(to.high); !m.within(v, low, high) {
			m.fail("%s would be %s, which is not in %s..%s", to.name.text, m.show(v), m.show(low), m.show(high))
		}
	}
	*m.slot(to) = v
}

func (m *machine) call(o *op) {
	args := len(o.callee.names)
	if f := m.frame(); o.code == opTailCall {
		m.stack = slices.Delete(m.stack, f.base, len(m.stack)-args)
		f.pc, f.via = o.callee.entry, o
	} else if len(m.frames) > maxDepth {
		m.fail("calls go more than %d deep: to go on to %s and not come back, write goto before it", maxDepth, o.callee.name.text)
	} else {
		m.frames = append(m.frames, frame{pc: o.callee.entry, base: len(m.stack) - args})
	}
	m.stack = append(m.stack, make([]value, len(o.callee.locals)-args)...)
}

// constantValue works a constant out when it is first needed.
func (m *machine) constantValue(c *constant) value {
	if m.values[c.index].kind == nothing {
		if m.pending[c.index] {
			fail(c.name.at, "%s depends on itself", c.name.text)
		}
		if m.waiting == maxConstants {
			fail(c.name.at, "more than %s constants wait on each other: declare each after those that it uses",
				words.Number(maxConstants))
		}
		m.pending[c.index] = true
		inner := machine{m.expansion, memory{frames: []frame{{pc: c.entry}}}, true, m.waiting + 1}
		inner.run()
		m.values[c.index] = inner.pop()
		m.checkWork(c.name.at)
	}
	return m.values[c.index]
}

// fail reports a fault in the op under way, and how an ant would come to it.
func (m *machine) fail(format string, args ...any) {
	err := errorAt(m.op().at, format, args...)
	err.Notes = m.circumstances()
	const shown = 5
	for i := len(m.frames) - 1; i >= max(0, len(m.frames)-shown); i-- {
		call := m.frames[i].via
		if call == nil && i > 0 {
			call = &m.ops[m.frames[i-1].pc-1]
		}
		if call != nil && (call.proc != nil || m.constant) {
			err.Notes = append(err.Notes, fmt.Sprint("called from ", call.at))
		}
	}
	panic(err)
}

func (m *machine) circumstances() []string {
	var facts []string
	for v, is := range m.variables(m.code) {
		if is.kind != nothing {
			facts = append(facts, v.name.text+" = "+m.show(is))
		}
	}
	if facts == nil {
		return nil
	}
	return []string{"when " + words.Clip(strings.Join(facts, ", "), 200)}
}
