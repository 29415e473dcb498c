package lang

import "slices"

// The syntax tree. docs/language.md has the grammar.

type exprKind uint8

const (
	numberExpr exprKind = iota
	nameExpr            // text, which may be "super"
	actionExpr          // text is "move" or "pickup"
	callExpr            // text(args)
	unaryExpr           // text args[0]
	binaryExpr          // args[0] text args[1]
	inExpr              // args[0] in set
	tableExpr           // [args[1:]][args[0]]
	doneExpr            // a value that is on the stack already; the parser makes none
)

type expr struct {
	kind   exprKind
	at     pos
	text   string
	number int32
	args   []*expr
	set    []interval
}

// chain returns the operators down the left side of x that are alike, the first to apply first.
// The parser caps every other kind of depth, so only these must be walked without recursion.
func chain(x *expr, alike func(*expr) bool) (links []*expr) {
	for ; alike(x); x = x.args[0] {
		links = append(links, x)
	}
	slices.Reverse(links)
	return links
}

func isLogical(x *expr) bool { return x.kind == binaryExpr && (x.text == "and" || x.text == "or") }

// isOperation reports whether x is an operator that always needs both its sides.
func isOperation(x *expr) bool { return x.kind == inExpr || x.kind == binaryExpr && !isLogical(x) }

// terms returns a, b and c for "a and b and c", and likewise for "or".
func terms(x *expr) []*expr {
	links := chain(x, func(left *expr) bool { return isLogical(left) && left.text == x.text })
	all := []*expr{links[0].args[0]}
	for _, link := range links {
		all = append(all, link.args[1])
	}
	return all
}

// An interval is low..high, or one value if high is nil.
type interval struct{ low, high *expr }

// A stmt is a statement. Its word is its keyword, or "=" for an assignment, ":" for
// a label, and "" for an expression.
type stmt struct {
	word    string
	at      pos
	name    token      // what is declared, assigned or labelled
	x, y    *expr      // the operands, if any: mark x = y
	set     []interval // the range of a var or for; what a mark was
	body    []*stmt
	orElse  []*stmt
	arms    []arm
	targets []*expr // after goto or ->
}

// An arm is a case of a match, or a choice with its weight as its one value.
type arm struct {
	set  []interval
	body []*stmt
}

// A decl is a declaration at the top of a file.
type decl struct {
	word     string
	name     token // or what is imported
	override bool
	names    []token // a procedure's parameters, or an enum's members
	x        *expr
	set      []interval
	body     []*stmt
	end      int // the offset after a param's number
}
