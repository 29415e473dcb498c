package lang

import "slices"

// Where a statement's "next" and "afternext" lead. The second may be nil.
type onward struct{ next, afterNext *target }

func (l *lowerer) block(body []*stmt) {
	l.open()
	defer l.close()
	var ends []*target // of the statements, among which labels do not count
	for _, s := range body {
		switch name := s.name.text; {
		case s.word != ":":
			ends = append(ends, &target{})
		case name == "next" || name == "afternext":
			fail(s.at, "%s is built in: choose another name", name)
		case l.findLabel(name) != nil:
			fail(s.at, "there is already a label %s", name)
		default:
			l.scopes[len(l.scopes)-1].labels[name] = &target{}
		}
	}
	ends = append(ends, nil)
	for _, s := range body {
		if s.word == ":" {
			l.label = s.name.text
			l.place(l.findLabel(l.label))
			l.pass(s.at, l.proc.name.text+"."+l.label)
			continue
		}
		l.statement(s, onward{ends[0], ends[1]})
		l.place(ends[0])
		ends = ends[1:]
	}
}

func (l *lowerer) statement(s *stmt, on onward) {
	switch s.word {
	case "if":
		otherwise := &target{}
		l.branch(s.x, false, otherwise)
		l.block(s.body)
		l.jump(s.at, on.next)
		l.place(otherwise)
		l.block(s.orElse)
	case "loop", "while":
		again := &target{}
		if l.place(again); s.x != nil {
			l.branch(s.x, false, on.next)
		}
		l.loopBody(s.body, loop{again, on.next})
		l.jump(s.at, again)
	case "for":
		l.forLoop(s, on.next)
	case "break", "continue":
		if len(l.loops) == 0 {
			fail(s.at, "%s is only for a loop", s.word)
		} else if inner := l.loops[len(l.loops)-1]; s.word == "break" {
			l.jump(s.at, inner.out)
		} else {
			l.jump(s.at, inner.again)
		}
	case "match", "choose":
		l.arms(s)
	case "var":
		l.expression(s.x)
		v := l.local(s.name)
		l.bound(v, s.set)
		l.emit(s.name.at, op{code: opStore, variable: v})
	case "=":
		v := l.lookup(s.at, s.name.text).variable
		if v == nil || v.fixed {
			fail(s.at, "%s cannot be assigned to: only a var can, and markers are written with mark", s.name.text)
		}
		l.expression(s.x)
		l.emit(s.at, op{code: opStore, variable: v})
	case "return":
		l.result(s)
	case "goto":
	case "":
		l.effect(s, on)
	default:
		l.action(s)
	}
	if len(s.targets) > 0 {
		l.goTo(s.targets[len(s.targets)-1], on)
	}
}

func (l *lowerer) loopBody(body []*stmt, exits loop) {
	l.loops = append(l.loops, exits)
	l.block(body)
	l.loops = l.loops[:len(l.loops)-1]
}

func (l *lowerer) forLoop(s *stmt, out *target) {
	l.bounds(s.set)
	l.open()
	defer l.close()
	counter, last := l.local(s.name), l.local(token{at: s.at})
	counter.fixed = true
	leaveIf := func(operator string, is bool) {
		l.emit(s.at, op{code: opLoad, variable: counter})
		l.emit(s.at, op{code: opLoad, variable: last})
		l.emit(s.set[0].low.at, op{code: opBinary, text: operator})
		l.aim(s.at, op{code: opBranch, v: truth(is)}, out)
	}
	l.emit(s.at, op{code: opStore, variable: last})
	l.emit(s.at, op{code: opStore, variable: counter})
	leaveIf("..", false)
	top, again := &target{}, &target{}
	l.place(top)
	l.loopBody(s.body, loop{again, out})
	l.place(again)
	leaveIf("==", true)
	l.emit(s.at, op{code: opLoad, variable: counter})
	l.emit(s.at, op{code: opUnary, text: "step"})
	l.emit(s.at, op{code: opStore, variable: counter})
	l.jump(s.at, top)
}

func (l *lowerer) arms(s *stmt) {
	var sets [][]interval
	var bodies [][]*stmt
	for _, a := range s.arms {
		sets, bodies = append(sets, a.set), append(bodies, a.body)
	}
	if s.word == "match" {
		l.cases(s.x.at, s.x, sets)
		bodies = append(bodies, s.orElse)
	} else {
		for _, weight := range sets {
			l.expression(weight[0].low)
		}
		l.emit(s.at, op{code: opChoose, n: len(sets)})
	}
	l.table(s.at, len(bodies), func(i int) { l.block(bodies[i]) })
}

func (l *lowerer) result(s *stmt) {
	if s.x == nil {
		l.push(s.at, value{})
	} else if l.proc.gives = true; !l.call(s.x, opTailCall) {
		l.expression(s.x)
	}
	l.emit(s.at, op{code: opReturn})
}

// effect lowers an expression that stands as a statement, with its first target if it has two.
func (l *lowerer) effect(s *stmt, on onward) {
	if len(s.targets) == 2 {
		no := &target{}
		l.branch(s.x, false, no)
		l.goTo(s.targets[0], on)
		l.place(no)
		return
	}
	if !l.call(s.x, opCall) {
		l.expression(s.x)
	}
	if !hasEffect(s.x) {
		fail(s.x.at, "this does nothing, since its value is not used")
	}
	l.emit(s.at, op{code: opPop})
}

func hasEffect(x *expr) bool {
	switch {
	case isLogical(x):
		return slices.ContainsFunc(terms(x), hasEffect)
	case x.kind == tableExpr:
		return slices.ContainsFunc(x.args, hasEffect)
	}
	return x.kind == callExpr || x.kind == actionExpr
}

func (l *lowerer) goTo(x *expr, on onward) {
	switch {
	case x.kind == tableExpr:
		l.expression(x.args[0])
		l.table(x.args[0].at, len(x.args)-1, func(i int) { l.goTo(x.args[i+1], on) })
	case l.call(x, opTailCall):
		l.proc.gives = true
	case x.kind != nameExpr:
		fail(x.at, "a target is a label, next, afternext, a call of a procedure, or a table of targets")
	case x.text == "next":
		l.jump(x.at, on.next)
	case x.text == "afternext" && on.afterNext == nil:
		fail(x.at, "there is no next statement in this block for afternext to skip")
	case x.text == "afternext":
		l.jump(x.at, on.afterNext)
	case l.findLabel(x.text) != nil:
		l.jump(x.at, l.findLabel(x.text))
	case l.names[x.text] != nil && l.names[x.text].proc != nil:
		fail(x.at, "%s is a procedure: write %[1]s()", x.text)
	default:
		var known []string
		for _, s := range l.scopes {
			for label := range s.labels {
				known = append(known, label)
			}
		}
		fail(x.at, "there is no label %s in this block or those round it%s", x.text, suggest(x.text, known))
	}
}

var actions = map[string]opcode{"drop": opDrop, "wait": opWait, "turn": opTurn, "face": opFace, "mark": opMark, "unmark": opMark}

func (l *lowerer) action(s *stmt) {
	o := op{code: actions[s.word], v: truth(s.word == "mark")}
	if s.x != nil {
		l.expression(s.x)
	} else if s.word == "wait" {
		l.push(s.at, number(1))
	}
	if s.y != nil {
		l.expression(s.y)
		l.bounds(s.set)
		o = op{code: opWrite, n: 2 * len(s.set)}
	}
	l.emit(s.at, o)
	l.emit(s.at, op{code: opPop})
	if s.word == "drop" {
		l.carry(s.at, false)
	}
}

func (l *lowerer) carry(at pos, food bool) {
	l.push(at, truth(food))
	l.emit(at, op{code: opStore, variable: l.globals[carryingSlot]})
}
