package lang

import (
	"bytes"
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const mapped = `enum Role { scout, guard }
var role = scout
proc signal(n) {
    wait
    mark n
}
proc unused() { drop }
proc main() {
    if flip(2) { role = guard }
again:
    signal(2)
    if role == guard { move -> again }
    move -> again
}`

func checkMapped(t *testing.T, p *Program) {
	t.Helper()
	// The role changes nothing in the end, so it is merged away.
	if got := listing(p.Brain); got != "Flip 1 1 1|Wait 2|Mark 2 3|Move 1 1" {
		t.Fatal(got)
	}
	want := Origin{Position{"x.brain", 4, 5}, "wait", "signal", "", []Variable{{"n", "2"}}}
	if got := p.Origin(1); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	moves := p.Origins(3)
	if len(moves) != 2 || moves[0].Label != "again" || moves[1].Line != 13 || moves[0].Variables[0] != (Variable{"role", "guard"}) || len(p.Origin(3).Variables) != 0 {
		t.Errorf("got %+v", moves)
	}
	if got := p.Labels(); !slices.Equal(got, []string{"again", "main", "main.again", "signal"}) {
		t.Error(got)
	}
	if !slices.Equal(p.States("again"), []int{1}) || !slices.Equal(p.States("main"), []int{0}) {
		t.Error(p.States("again"), p.States("main"))
	}
	if got := p.Stateless(); !slices.Equal(got, []Line{{"x.brain", 7, "proc unused() { drop }"}}) {
		t.Error(got)
	}
}

func TestSourceMap(t *testing.T) {
	p := mustCompile(t, mapped)
	checkMapped(t, p)
	checkMapped(t, p.Shrunk())

	var ant, written bytes.Buffer
	if err := errors.Join(p.Brain.Write(&ant), p.WriteMap(&written)); err != nil {
		t.Fatal(err)
	}
	kept, err := os.ReadFile("testdata/v1.ant.map")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{written.String(), string(kept)} {
		read, err := ReadAnt(strings.NewReader("; a comment changes nothing\n"+ant.String()), "x.ant")
		if err != nil {
			t.Fatal(err)
		}
		for bad, want := range map[[2]string]string{
			{`"version":1`, `"version":2`}: "version 2", {`"brain":"`, `"brain":"0`}: "another brain",
			{`"site":0`, `"site":99`}: "damaged", {`"again":[1]`, `"again":[4]`}: "damaged", {`{`, ``}: "not a source map",
		} {
			if err := read.ReadMap(strings.NewReader(strings.Replace(text, bad[0], bad[1], 1))); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("with %s: %v", bad[1], err)
			}
		}
		if err := read.ReadMap(strings.NewReader(text)); err != nil {
			t.Fatal(err)
		}
		checkMapped(t, read)
	}
}

func TestContestFileMapsToItsLines(t *testing.T) {
	p, err := ReadAnt(strings.NewReader("Drop 2\r\n\r\nMove 1 1\r  drop 0 ; again"), "x.ant")
	if err != nil {
		t.Fatal(err)
	}
	if got := p.Origin(2); got.Line != 4 || got.Text != "drop 0 ; again" || p.Stateless() != nil {
		t.Errorf("got %+v", got)
	}
	if small := p.Shrunk(); len(small.Origins(0)) != 2 || !slices.Equal(small.Stateless(), []Line{{"x.ant", 3, "Move 1 1"}}) {
		t.Error(small.Origins(0), small.Stateless())
	}
}

func TestALongLineHasExactColumnsAndShortQuotes(t *testing.T) {
	const opening, moves = "proc né() { ", 2000
	p := mustCompile(t, "proc main() { né() } // é\r\n"+opening+strings.Repeat("move;", moves)+"}")
	origins := p.Origins(0)
	if len(origins) != moves {
		t.Fatalf("the one state has %d origins", len(origins))
	}
	for i, o := range origins {
		if want := len([]rune(opening)) + 1 + i*len("move;"); o.Line != 2 || o.Column != want || len([]rune(o.Text)) != 200 {
			t.Fatalf("move %d is at %v, not column %d, and quotes %d bytes", i, o.Position, want, len(o.Text))
		}
	}
}
