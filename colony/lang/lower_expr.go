package lang

import "github.com/formic-lab/formic/internal/words"

// expression leaves the value of x on the stack.
func (l *lowerer) expression(x *expr) {
	switch x.kind {
	case numberExpr:
		l.push(x.at, value{numberKind, x.number})
	case nameExpr:
		l.name(x)
	case actionExpr:
		if x.text == "move" {
			l.emit(x.at, op{code: opMove})
			return
		}
		failed := &target{}
		l.emit(x.at, op{code: opPickUp})
		l.emit(x.at, op{code: opDuplicate})
		l.aim(x.at, op{code: opBranch, v: truth(false)}, failed)
		l.carry(x.at, true)
		l.place(failed)
	case callExpr:
		l.application(x)
	case unaryExpr:
		l.expression(x.args[0])
		l.emit(x.at, op{code: opUnary, text: x.text})
	case binaryExpr, inExpr:
		if isLogical(x) {
			l.logical(x)
		} else {
			l.operations(x)
		}
	case tableExpr:
		l.expression(x.args[0])
		l.table(x.args[0].at, len(x.args)-1, func(i int) { l.expression(x.args[i+1]) })
	}
}

func (l *lowerer) name(x *expr) {
	switch s := l.lookup(x.at, x.text); {
	case s.constant != nil:
		l.emit(x.at, op{code: opConstant, n: s.constant.index})
	case s.variable != nil:
		l.emit(x.at, op{code: opLoad, variable: s.variable})
	case s.v.kind != nothing:
		l.push(x.at, s.v)
	default:
		fail(x.at, "%s needs brackets after it, to be called", x.text)
	}
}

// branch jumps to a target if the condition x is as given.
func (l *lowerer) branch(x *expr, is bool, to *target) {
	switch {
	case x.kind == unaryExpr && x.text == "not":
		l.branch(x.args[0], !is, to)
	case isLogical(x):
		all, settles, past := terms(x), x.text == "or", &target{}
		settled := past
		if settles == is {
			settled = to
		}
		for _, term := range all[:len(all)-1] {
			l.branch(term, settles, settled)
		}
		l.branch(all[len(all)-1], is, to)
		l.place(past)
	case x.kind == nameExpr && l.lookup(x.at, x.text).v == truth(!is):
		// With no way out of "while true", liveness can see that it never ends.
	default:
		l.expression(x)
		l.aim(x.at, op{code: opBranch, v: truth(is)}, to)
	}
}

var mirrored = map[string]string{"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}

func (l *lowerer) logical(x *expr) {
	no, end := &target{}, &target{}
	l.branch(x, false, no)
	l.push(x.at, truth(true))
	l.jump(x.at, end)
	l.place(no)
	l.push(x.at, truth(false))
	l.place(end)
}

// operations lowers a chain such as a + b - c < d, of any length.
func (l *lowerer) operations(x *expr) {
	links, done := chain(x, isOperation), &expr{kind: doneExpr}
	l.operation(links[0], links[0].args[0])
	for _, link := range links[1:] {
		l.operation(link, done)
	}
}

// operation lowers x, with a for its left side.
func (l *lowerer) operation(x, a *expr) {
	switch b := x.args[len(x.args)-1]; {
	case x.kind == inExpr:
		l.cases(x.at, a, [][]interval{x.set})
		l.push(x.at, number(0))
		l.emit(x.at, op{code: opBinary, text: "=="})
	case mirrored[x.text] != "" && l.senses(b):
		l.expression(a)
		l.sense(b, op{code: opCompare, text: mirrored[x.text]})
	case mirrored[x.text] != "" && l.senses(a):
		l.expression(b)
		l.sense(a, op{code: opCompare, text: x.text})
	default:
		l.expression(a)
		l.expression(b)
		l.emit(x.at, op{code: opBinary, text: x.text})
	}
}

// bounds leaves both ends of each range on the stack.
func (l *lowerer) bounds(set []interval) {
	for _, in := range set {
		if l.expression(in.low); in.high != nil {
			l.expression(in.high)
		} else {
			l.emit(in.low.at, op{code: opDuplicate})
		}
	}
}

// cases leaves the number of the first set that holds x. If x senses, it does so
// last, so as to sense no more than tells the sets apart.
func (l *lowerer) cases(at pos, x *expr, sets [][]interval) {
	o := op{code: opCase}
	if !l.senses(x) {
		l.expression(x)
	}
	for _, set := range sets {
		l.bounds(set)
		o.n, o.list = o.n+2*len(set), append(o.list, len(set))
	}
	if l.senses(x) {
		o.code = opSenseCase
		l.sense(x, o)
	} else {
		l.emit(at, o)
	}
}

// senses reports whether x applies a condition or markers to a place.
func (l *lowerer) senses(x *expr) bool {
	if x.kind != callExpr {
		return false
	}
	s := l.lookup(x.at, x.text)
	return s.proc == nil && (s.function == nil || s.function.code == opSense)
}

func (l *lowerer) sense(x *expr, o op) {
	if l.lookup(x.at, x.text).function != nil {
		arity(x, 2)
		l.expression(x.args[0])
		l.emit(x.args[0].at, op{code: opUnary, text: "marker"})
	} else if l.name(x); len(x.args) != 1 {
		fail(x.at, "%s takes one place, as in %[1]s(here) or %[1]s(ahead)", x.text)
	}
	place := x.args[len(x.args)-1]
	l.expression(place)
	o.absolute = place.kind != nameExpr || l.lookup(place.at, place.text).v.kind != placeKind
	l.emit(x.at, o)
}

func (l *lowerer) application(x *expr) {
	switch {
	case l.call(x, opCall):
		l.emit(x.at, op{code: opResult, text: x.text})
	case l.senses(x):
		l.sense(x, op{code: opSense})
	default:
		f := functions[x.text]
		if l.arguments(x, f.args); x.text == "visible" {
			l.emit(x.at, op{code: opLoad, variable: l.globals[facingSlot]})
		}
		l.emit(x.at, op{code: f.code, text: x.text})
	}
}

// call lowers x if it calls a procedure, and reports whether it does.
func (l *lowerer) call(x *expr, how opcode) bool {
	if x.kind != callExpr {
		return false
	}
	callee := l.lookup(x.at, x.text).proc
	if callee != nil {
		l.arguments(x, len(callee.names))
		l.emit(x.at, op{code: how, callee: callee})
	}
	return callee != nil
}

func (l *lowerer) arguments(x *expr, count int) {
	arity(x, count)
	for _, arg := range x.args {
		l.expression(arg)
	}
}

func arity(x *expr, count int) {
	if len(x.args) != count {
		fail(x.at, "%s takes %s, not %d", x.text, words.Count(int64(count), "argument"), len(x.args))
	}
}
