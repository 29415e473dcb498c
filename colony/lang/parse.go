package lang

import (
	"slices"
	"strings"

	"github.com/formic-lab/formic/colony"
)

const maxNesting = 200

// declarations are the words that start one, after any "override".
var declarations = []string{"import", "const", "param", "enum", "marker", "markers", "var", "proc"}

type parser struct {
	tokens []token
	last   token // the latest that was taken, other than the end of a line
	depth  int
}

func (p *parser) peek() token { return p.tokens[0] }

func (p *parser) next() token {
	t := p.tokens[0]
	if t.kind > lineToken {
		p.last = t
	}
	if t.kind != endToken {
		p.tokens = p.tokens[1:]
	}
	return t
}

func (p *parser) sees(texts ...string) bool { return slices.Contains(texts, p.peek().text) }

func (p *parser) accept(text string) bool {
	found := p.sees(text)
	if found {
		p.next()
	}
	return found
}

// wanted fails. Those who know the contest's instructions tend to write them here, and get a hint.
func (p *parser) wanted(what string) {
	hint := ""
	if strings.EqualFold(p.last.text, "sense") {
		hint = "; to sense, write a condition such as food(ahead)"
	} else if ops, _ := colony.Vocabulary(); p.last == (token{}) && slices.ContainsFunc(ops, func(op string) bool { return strings.EqualFold(op, p.peek().text) }) {
		hint = "; statements go inside proc main() { }"
	}
	fail(p.peek().at, "expected %s, but found %s%s", what, p.peek(), hint)
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.wanted(`"` + text + `"`)
	}
}

func (p *parser) name() token {
	if t := p.peek(); slices.Contains(keywords, t.text) {
		fail(t.at, "%s is a keyword, so it cannot be a name", t.text)
	} else if t.kind != nameToken {
		p.wanted("a name")
	}
	return p.next()
}

func (p *parser) skipLines() {
	for p.peek().kind == lineToken {
		p.next()
	}
}

func (p *parser) atEnd() bool { return p.peek().kind <= lineToken || p.sees("}") }

func (p *parser) endLine() {
	if !p.atEnd() {
		p.wanted("the end of the line")
	}
}

// nest counts a level until its result is called.
func (p *parser) nest() func() {
	if p.depth++; p.depth > maxNesting {
		fail(p.peek().at, "this is nested more than %d deep", maxNesting)
	}
	return func() { p.depth-- }
}

// list reads items with commas between them, over any number of lines.
func (p *parser) list(open, shut string, item func()) {
	p.expect(open)
	for p.skipLines(); !p.accept(shut); p.skipLines() {
		item()
		if p.skipLines(); !p.accept(",") && !p.sees(shut) {
			p.wanted(`"," or "` + shut + `"`)
		}
	}
}

// braces reads items that take a line each.
func (p *parser) braces(item func()) {
	defer p.nest()()
	p.skipLines()
	open := p.peek()
	p.expect("{")
	for p.skipLines(); !p.accept("}"); p.skipLines() {
		if p.peek().kind == endToken || p.sees("proc", "override") {
			fail(open.at, "this brace is never closed")
		}
		item()
	}
}

func parse(f *file) (decls []*decl) {
	p := &parser{tokens: scan(f)}
	for p.skipLines(); p.peek().kind != endToken; p.skipLines() {
		decls = append(decls, p.declaration())
		p.endLine()
	}
	return decls
}

func (p *parser) declaration() *decl {
	d := &decl{override: p.accept("override")}
	if d.override && p.sees("import", "enum") {
		fail(p.peek().at, "an %s cannot be overridden", p.peek().text)
	} else if !p.sees(declarations...) {
		p.wanted("proc, const, param, var, enum, marker, markers or import")
	}
	if d.word = p.next().text; d.word == "import" && p.peek().kind == quotedToken {
		d.name = p.next()
		return d
	}
	d.name = p.name()
	addName := func() { d.names = append(d.names, p.name()) }
	switch d.word {
	case "const", "marker":
		p.expect("=")
		d.x = p.expression()
	case "markers":
		p.expect("=")
		d.set = p.wholeRange()
	case "param":
		p.parameter(d)
	case "enum":
		p.list("{", "}", addName)
	case "var":
		d.set, d.x = p.variable()
	case "proc":
		p.list("(", ")", addName)
		d.body = p.block()
	}
	return d
}

// parameter takes plain numbers only, so that a tuner can rewrite them.
func (p *parser) parameter(d *decl) {
	var end int
	signed := func() *expr {
		at, negative := p.peek().at, p.accept("-")
		end = p.peek().at.offset + len(p.peek().text)
		x := p.number()
		if x.at = at; negative {
			x.number = -x.number
		}
		return x
	}
	p.expect("=")
	d.x = signed()
	if d.end = end; !p.accept("in") {
		p.wanted("a range, as in param patience = 12 in 2..200")
	}
	low := signed()
	p.expect("..")
	d.set = []interval{{low, signed()}}
}

func (p *parser) variable() (bounds []interval, first *expr) {
	if p.accept(":") {
		bounds = p.wholeRange()
	}
	p.expect("=")
	return bounds, p.expression()
}

func (p *parser) block() (body []*stmt) {
	p.braces(func() {
		if p.peek().kind == nameToken && p.tokens[1].text == ":" {
			body = append(body, &stmt{word: ":", at: p.peek().at, name: p.next()})
			p.next()
			return
		}
		body = append(body, p.statement())
		p.endLine()
	})
	return body
}

func (p *parser) statement() *stmt {
	defer p.nest()()
	if !p.sees("if", "while", "loop", "for", "match", "choose", "var", "goto", "return", "break", "continue") {
		return p.simple()
	}
	s := &stmt{at: p.peek().at, word: p.next().text}
	switch s.word {
	case "if":
		s.x, s.body = p.condition(), p.block()
		s.orElse = p.orElse()
	case "while":
		s.x, s.body = p.condition(), p.block()
	case "loop":
		s.body = p.block()
	case "for":
		s.name = p.name()
		p.expect("in")
		s.set, s.body = p.wholeRange(), p.block()
	case "match":
		s.x = p.expression()
		p.cases(s)
	case "choose":
		p.braces(func() { s.arms = append(s.arms, arm{[]interval{{low: p.expression()}}, p.armBody()}) })
	case "var":
		s.name = p.name()
		s.set, s.x = p.variable()
	case "goto":
		s.targets = []*expr{p.operand()}
	case "return":
		if !p.atEnd() {
			s.x = p.expression()
		}
	}
	return s
}

func (p *parser) condition() *expr {
	x := p.expression()
	if p.sees("=") {
		fail(p.peek().at, "write == to compare")
	}
	return x
}

// orElse reads an else, even on a later line, unless it is the "else:" of a match.
func (p *parser) orElse() []*stmt {
	before := p.tokens
	if p.skipLines(); !p.accept("else") || p.sees(":") {
		p.tokens = before
		return nil
	} else if p.sees("if") {
		return []*stmt{p.statement()}
	}
	return p.block()
}

func (p *parser) cases(s *stmt) {
	closed := false
	p.braces(func() {
		if closed {
			fail(p.peek().at, "else must be the last case")
		} else if closed = p.accept("else"); closed {
			s.orElse = p.armBody()
			return
		}
		set := []interval{p.interval()}
		for p.accept(",") {
			set = append(set, p.interval())
		}
		s.arms = append(s.arms, arm{set, p.armBody()})
	})
}

func (p *parser) armBody() (body []*stmt) {
	if p.expect(":"); p.sees("{") {
		body = p.block()
	} else {
		body = []*stmt{p.statement()}
	}
	p.endLine()
	return body
}

// simple reads a statement that may end in -> and its targets.
func (p *parser) simple() *stmt {
	s := &stmt{at: p.peek().at}
	switch {
	case p.sees("drop", "wait", "turn", "face", "mark", "unmark"):
		s.word = p.next().text
		if s.word != "drop" && (s.word != "wait" || !p.atEnd() && !p.sees("->")) {
			s.x = p.expression()
		}
		if s.word == "mark" && p.accept("=") {
			if s.y = p.expression(); p.accept("was") {
				s.set = p.set()
			}
		}
	case p.peek().kind == nameToken && slices.Contains([]string{"=", "+=", "-="}, p.tokens[1].text):
		s.word, s.name = "=", p.next()
		sign := p.next()
		if s.x = p.expression(); sign.text != "=" {
			old := &expr{kind: nameExpr, at: s.at, text: s.name.text}
			s.x = &expr{kind: binaryExpr, at: sign.at, text: sign.text[:1], args: []*expr{old, s.x}}
		}
	default:
		if s.x = p.expression(); s.x.kind == nameExpr && !p.atEnd() && !p.sees("->") {
			fail(s.at, "there is no statement %s%s", s.x.text, suggest(s.x.text, keywords))
		}
	}
	if p.accept("->") {
		if s.targets = []*expr{p.operand()}; s.word == "" && p.accept(",") {
			s.targets = append(s.targets, p.operand())
		}
	}
	return s
}
