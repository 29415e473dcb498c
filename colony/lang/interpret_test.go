package lang

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/shrink"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

// An interpreter runs the syntax tree of a [randomSource] directly, remembering
// everything. It shares with the compiler only the parser, and the trees of senses
// and flips, which have tests of their own. Every value is an int.
type interpreter struct {
	procs   map[string]*decl
	globals map[string]int
	locals  map[string]int
	do      func(colony.Instruction) bool
}

// An escape is how a statement ends, if not by going on to the next.
type escape struct {
	word   string // break, continue, return or a label
	result int
}

var literals = map[string]int{"true": 1, "here": int(colony.Here), "ahead": int(colony.Ahead), "left": int(colony.LeftAhead), "right": int(colony.RightAhead)}

func (r *interpreter) call(name string, args ...int) int {
	defer func(outer map[string]int) { r.locals = outer }(r.locals)
	r.locals = map[string]int{}
	for i, arg := range args {
		r.locals[r.procs[name].names[i].text] = arg
	}
	return r.block(r.procs[name].body).result
}

func (r *interpreter) block(body []*stmt) escape {
	for i := 0; i < len(body); i++ {
		if e := r.statement(body[i]); e.word != "" && e.word != "next" {
			if i = slices.IndexFunc(body, func(s *stmt) bool { return s.word == ":" && s.name.text == e.word }); i < 0 {
				return e
			}
		}
	}
	return escape{}
}

func (r *interpreter) loop(body []*stmt, again func() bool) escape {
	for again() {
		if e := r.block(body); e.word == "break" {
			break
		} else if e.word != "" && e.word != "continue" {
			return e
		}
	}
	return escape{}
}

func (r *interpreter) statement(s *stmt) escape {
	switch s.word {
	case "if":
		return r.block([][]*stmt{s.orElse, s.body}[r.value(s.x)])
	case "while":
		return r.loop(s.body, func() bool { return r.value(s.x) == 1 })
	case "for":
		i, last := r.value(s.set[0].low), r.value(s.set[0].high)
		return r.loop(s.body, func() bool { i++; return i-1 <= last })
	case "match":
		if i := r.firstCase(s.x, s.arms); i < len(s.arms) {
			return r.block(s.arms[i].body)
		}
		return r.block(s.orElse)
	case "choose":
		return r.block(s.arms[r.choose(r.value(s.arms[0].set[0].low), r.value(s.arms[1].set[0].low))].body)
	case "var", "=":
		if _, global := r.globals[s.name.text]; global {
			r.globals[s.name.text] = r.value(s.x)
		} else {
			r.locals[s.name.text] = r.value(s.x)
		}
	case "break", "continue":
		return escape{word: s.word}
	case "return":
		return escape{s.word, r.value(s.x)}
	case "":
		if r.value(s.x) == 0 && len(s.targets) == 2 {
			return r.target(s.targets[1])
		}
	default:
		r.action(s)
	}
	if s.targets != nil {
		return r.target(s.targets[0])
	}
	return escape{}
}

func (r *interpreter) target(x *expr) escape {
	switch x.kind {
	case tableExpr:
		return r.target(x.args[1+r.value(x.args[0])])
	case callExpr:
		return escape{"return", r.value(x)}
	}
	return escape{word: x.text}
}

func (r *interpreter) action(s *stmt) {
	switch {
	case s.word == "drop":
		r.do(colony.Instruction{Op: colony.Drop})
		r.globals["carrying"] = 0
	case s.word == "wait" && s.x == nil:
		r.do(shrink.Wait)
	case s.word == "wait":
		for range r.value(s.x) {
			r.do(shrink.Wait)
		}
	case s.word == "face":
		r.face(r.value(s.x))
	case s.word == "turn" && s.x.text == "left":
		r.face(r.globals["facing"] + 5)
	case s.word == "turn":
		by := r.value(s.x)
		r.face(r.globals["facing"] + by)
	case s.word == "unmark":
		r.do(colony.Instruction{Op: colony.Unmark, Marker: 5})
	case s.word == "mark" && s.y == nil:
		r.do(colony.Instruction{Op: colony.Mark, Marker: uint8(r.value(s.x))})
	case s.word == "mark":
		n := r.value(s.y)
		old := ^n
		if s.set != nil {
			old = r.value(s.set[0].low)
		}
		for to, op := range []colony.Op{colony.Unmark, colony.Mark} {
			for bit := range uint8(3) {
				if n>>bit&1 == to && old>>bit&1 != to {
					r.do(colony.Instruction{Op: op, Marker: bit})
				}
			}
		}
	}
}

func (r *interpreter) face(d int) {
	for r.globals["facing"] != d%6 {
		way, by := colony.RightAhead, 1
		if (d+6-r.globals["facing"])%6 > 3 {
			way, by = colony.LeftAhead, 5
		}
		r.do(colony.Instruction{Op: colony.Turn, Place: way})
		r.globals["facing"] = (r.globals["facing"] + by) % 6
	}
}

func bit(b bool) int { return int(truth(b).n) }

func (r *interpreter) value(x *expr) int {
	switch x.kind {
	case numberExpr:
		return int(x.number)
	case nameExpr:
		return r.locals[x.text] + r.globals[x.text] + literals[x.text] // only one has it
	case actionExpr:
		if x.text == "move" {
			return bit(r.do(colony.Instruction{Op: colony.Move}))
		}
		got := bit(r.do(colony.Instruction{Op: colony.PickUp}))
		r.globals["carrying"] |= got
		return got
	case unaryExpr:
		return 1 - r.value(x.args[0])
	case tableExpr:
		return r.value(x.args[1+r.value(x.args[0])])
	case inExpr:
		return 1 - r.firstCase(x.args[0], []arm{{set: x.set}})
	case binaryExpr:
		return r.binary(x.text, x.args[0], x.args[1])
	}
	switch x.text {
	case "low":
		return r.read(x, func(n int) int { return n })
	case "food":
		return bit(r.do(colony.Instruction{Place: r.place(x.args[0]), Condition: colony.Food}))
	case "flag":
		return bit(r.do(colony.Instruction{Place: r.place(x.args[0]), Condition: colony.Marker, Marker: 5}))
	case "flip":
		return bit(r.do(colony.Instruction{Op: colony.Flip, Odds: 3}))
	case "random":
		return r.choose(1, 1, 1)
	case "chance":
		return 1 - r.choose(2, 3)
	case "abs", "int", "direction":
		return r.value(x.args[0])
	}
	return r.call(x.text, r.value(x.args[0]))
}

func (r *interpreter) binary(operator string, left, right *expr) int {
	apply := func(a, b int) int {
		return map[string]int{"+": a + b, "*": a * b, "/": a / max(b, 1), "%": a % max(b, 1), "==": bit(a == b), "<": bit(a < b), ">=": bit(a >= b)}[operator]
	}
	if compares := levels[operator] == compareLevel; compares && right.text == "low" {
		a := r.value(left)
		return r.read(right, func(b int) int { return apply(a, b) })
	} else if compares && left.text == "low" {
		b := r.value(right)
		return r.read(left, func(a int) int { return apply(a, b) })
	}
	a := r.value(left)
	switch {
	case operator == "and" && a == 0, operator == "or" && a == 1:
		return a
	case operator == "and", operator == "or":
		return r.value(right)
	}
	return apply(a, r.value(right))
}

func (r *interpreter) place(x *expr) colony.Place {
	switch {
	case x.kind == tableExpr:
		return r.place(x.args[1+r.value(x.args[0])])
	case x.text == "facing":
		return colony.Ahead
	case x.text == "+":
		return colony.RightAhead
	}
	return colony.Place(r.value(x))
}

func (r *interpreter) read(x *expr, result func(reading int) int) int {
	place := r.place(x.args[0])
	var results []value
	for n := range 8 {
		results = append(results, number(result(n)))
	}
	var p plan
	p.decide(results, func(bit int) colony.Instruction {
		return colony.Instruction{Place: place, Condition: colony.Marker, Marker: uint8(bit)}
	})
	return int(p.follow(r.do).n)
}

func (r *interpreter) firstCase(x *expr, arms []arm) int {
	var subject int
	if x.text != "low" {
		subject = r.value(x)
	}
	cases := slices.Repeat([]int{len(arms)}, 8)
	for i, a := range arms {
		for _, in := range a.set {
			low := r.value(in.low)
			high := low
			if in.high != nil {
				high = r.value(in.high)
			}
			for n := low; n <= high; n++ {
				cases[n] = min(cases[n], i)
			}
		}
	}
	if x.text == "low" {
		return r.read(x, func(n int) int { return cases[n] })
	}
	return cases[subject]
}

func (r *interpreter) choose(weights ...int) int {
	var shares []share
	for i, weight := range weights {
		shares = append(shares, share{number(i), weight})
	}
	var p plan
	p.draw(shares)
	return int(p.follow(r.do).n)
}

// lockstep runs a source and its brain with the same luck, and says where they part.
func lockstep(text string, p *Program, luck *rand.Rand) (fault string) {
	r := &interpreter{procs: map[string]*decl{}, globals: map[string]int{"facing": 0, "carrying": 0, "g": 1, "h": 0}}
	for _, d := range parse(&file{text: text}) {
		r.procs[d.name.text] = d
	}
	type stop struct{}
	defer func() {
		if cause := recover(); cause != (stop{}) {
			panic(cause)
		}
	}()
	state, turns := 0, 0
	r.do = func(want colony.Instruction) bool {
		got := p.Brain[state]
		yes, no := got.Yes, got.No
		if got.Yes, got.No = 0, 0; yes == no && got.Op == want.Op && (got == shrink.Wait || got.Op == colony.Flip) {
			got = want // a test that decides nothing is written one way
		}
		if got != want {
			fault = fmt.Sprintf("turn %d: state %d is %v, want %v", turns, state, p.Brain[state], want)
		}
		for _, v := range p.Origin(state).Variables {
			if is, global := r.globals[v.Name]; global && fmt.Sprint(is) != v.Value {
				fault = fmt.Sprintf("turn %d: the map has %v, but the globals are %v", turns, v, r.globals)
			}
		}
		if turns++; turns == 500 || fault != "" {
			panic(stop{})
		}
		succeeds := luck.IntN(2) == 0 || want == shrink.Wait
		if state = int(no); succeeds {
			state = int(yes)
		}
		return succeeds
	}
	for {
		r.call("main")
	}
}

func TestCompilerAgreesWithInterpreter(t *testing.T) {
	programs := needs.Cases(100, 300)
	tooLarge := 0
	for seed := range uint64(programs) {
		text := randomSource(seed)
		p, err := compile(text)
		if err != nil && strings.Contains(err.Error(), "costs most") {
			tooLarge++
			continue
		} else if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if fault := lockstep(text, p, rand.New(rand.NewPCG(seed, 1))); fault != "" {
			t.Fatalf("seed %d, %s\n%s", seed, fault, text)
		}
	}
	if tooLarge > programs/10 {
		t.Errorf("%d programs were too large to try", tooLarge)
	}
}
