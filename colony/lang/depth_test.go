package lang

import (
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

// smallStack makes recursion that follows the input's length fatal, as it is in a browser.
func smallStack(t *testing.T) {
	before := debug.SetMaxStack(4 << 20)
	t.Cleanup(func() { debug.SetMaxStack(before) })
}

func outcome(p *Program, err error) string {
	if err != nil {
		return err.Error()
	}
	return listing(p.Brain)
}

func TestChainsOfAnyLength(t *testing.T) {
	needs.Slow(t)
	smallStack(t)
	for form, link := range map[string]string{
		"const n = 1%s :: if n == 30001 { drop }": "+1",
		"if 3%s == 3 { drop }":                    "*1",
		"if false%s or true { drop }":             " or false",
		"var b = true%s; if b { drop }":           " and true",
		"if true%s { drop }":                      " == true",
		"if 1 in 0..1%s { drop }":                 " in [true]",
		"true%s or move; drop":                    " and true or false",
	} {
		text := inMain(fmt.Sprintf(form, strings.Repeat(link, 30_000)))
		if got := outcome(compile(text)); got != "Drop 0" {
			t.Errorf("%s with %q: %s", form, link, got)
		}
	}
}

func TestNestingIsCapped(t *testing.T) {
	smallStack(t)
	for _, c := range []struct{ form, open, middle, shut string }{
		{"wait %s", "(", "1", ")"},
		{"wait %s", "- - ", "1", ""},
		{"wait %s", "abs(", "1", ")"},
		{"wait %s", "[0, 1][", "1", "]"},
		{"if %s { wait }", "not not ", "true", ""},
		{"wait %s", "int(false or true and 1 == 0 + 1 * ", "1", ")"},
		{"goto %s; a: wait", "[", "a", "][0]"},
		{"%s", "if true { ", "wait", " }"},
		{"%s", "if false {} else ", "{ wait }", ""},
		{"%s", "match 1 { 1: ", "wait", " }"},
		{"%s", "choose { 1: ", "wait", " }"},
	} {
		for depth, want := range map[int]string{95: "Wait 0", 10_000: "nested more than 200 deep"} {
			nested := strings.Repeat(c.open, depth) + c.middle + strings.Repeat(c.shut, depth)
			if got := outcome(compile(inMain(fmt.Sprintf(c.form, nested)))); !strings.Contains(got, want) {
				t.Errorf("%q, %d times: %s", c.open, depth, got)
			}
		}
	}
}

func TestChainsOfConstants(t *testing.T) {
	smallStack(t)
	for _, c := range []struct {
		count, uses int
		want        string
	}{
		{maxConstants, +1, "Mark 1 0"},
		{20_000, -1, "Mark 1 0"},
		{20_000, +1, "more than 1,000 constants wait"},
	} {
		var text strings.Builder
		for i := range c.count {
			if other := i + c.uses; other < 0 || other == c.count {
				fmt.Fprintf(&text, "const c%d = 1\n", i)
			} else {
				fmt.Fprintf(&text, "const c%d = c%d\n", i, other)
			}
		}
		if got := outcome(compile(text.String() + "proc main() { mark c9 }")); !strings.Contains(got, c.want) {
			t.Errorf("%v: %s", c, got)
		}
	}
}

func TestImportsWithoutEnd(t *testing.T) {
	smallStack(t)
	for padding, want := range map[int]string{0: "at most 1,000 files", 500_000: "at most 4 MiB"} {
		_, err := Load("x.brain", func(string) (io.ReadCloser, error) {
			return io.NopCloser(strings.NewReader(`import "a/x.brain"` + strings.Repeat(" ", padding))), nil
		})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Error(err)
		}
	}
}

func TestOnlyARepeatIsAnEndlessLoop(t *testing.T) {
	const endless = "this can loop without an instruction"
	const tooLong = "x.brain:2:1: the brain takes more than 100,000,000 steps"
	for text, want := range map[string]string{
		"var n = 0; while n < 120000 { n += 1 }; move":                          "Move 0 0",
		"var n = 0 :: while n < 120000 { n += 1 }; n = 0; move":                 "Move 0 0",
		"proc f(n) { if n > 0 { goto f(n - 1) } } :: f(200000); move":           "Move 0 0",
		"proc f() { for i in 1..500 {} } :: for j in 1..500 { f(); f() }; move": "Move 0 0",
		"const c = f(); proc f() { for i in 1..200000 {}; return 2 } :: mark c": "Mark 2 0",
		"var n = 0\nloop { n = (n + 1) % 150000 }":                              "x.brain:2:1: " + endless,
		"for i in 1..200000 {}\nloop { for i in 1..9 {} }":                      "x.brain:2:1: " + endless,
		"var n = 0\nwhile n < 1_000_000_000 { n += 1 }; move":                   tooLong,
	} {
		if want == tooLong && !needs.All() {
			continue // it takes all those steps
		}
		if got := outcome(compile(inMain(text))); !strings.HasPrefix(got, want) {
			t.Errorf("%s: %s", text, got)
		}
	}
}
