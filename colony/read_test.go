package colony_test

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/testkit/colonytest"
)

func TestBrainsAsPeopleWriteThem(t *testing.T) {
	text := "\ufeffsense\tLeftAHead  1 2 marker 3;touching\r\n\r\n; " + strings.Repeat("long ", 5000) + "\rFLIP 99999999999999999999999 0 2\nPickup 0 1"
	b, lines, err := colony.ReadBrain(strings.NewReader(text), "x.ant")
	var got bytes.Buffer
	if err != nil || b.Write(&got) != nil || got.String() != "Sense LeftAhead 1 2 Marker 3\nFlip 2147483647 0 2\nPickUp 0 1\n" || !slices.Equal(lines, []int{1, 4, 5}) {
		t.Errorf("got %q on lines %v, %v", &got, lines, err)
	}
}

func TestBadFilesNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "x: it has no instructions",
		"Drop 0\n\nMove -1 0":              `x:3: "-1" should be a state from 0 to 9999`,
		"PickUp 0":                         "x:1: the line ends where a state from 0 to 9999 should be: write PickUp YES NO",
		"Drop 0 : note":                    `x:1: ":" is one too many`,
		"Turn Left 0 0":                    `x:1: "0" is one too many: write Turn Left|Right NEXT`,
		"Drop 0\nDrop 2":                   "x:2: there is no state 2: the last is 1",
		"Flip 0 0 0":                       "odds of 1 or more",
		"Mark 6 0":                         "a marker from 0 to 5",
		"Sense Here 0 0 Marker":            "write Sense PLACE YES NO Marker MARKER",
		"Jump 0":                           `"Jump" should be Sense, Mark,`,
		strings.Repeat("Drop 0\n", 10_001): "x:10001: a brain has at most 10,000 states",
	} {
		if _, _, err := colony.ReadBrain(strings.NewReader(text), "x"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", text, err, want)
		}
	}
	for text, want := range map[string]string{
		"2":                "x:1: it ends too soon",
		"2 2\n":            `x:1: "2 2" should be the width`,
		"2\n99999\n":       "x:2: \"99999\" should be the height",
		"2\n2\n. .\n":      "x:3: it ends after 1 row,",
		"2\n1\n.\n":        "x:3: the row has 1 cell,",
		"2\n1\n. . .\n":    "x:3: the row has 3 cells, but the width is 2",
		"2\n1\n. 0\n":      "x:3: cell 1 of the row is '0'",
		"2\n1\n. .\n. .\n": "x:4: there are more rows",
	} {
		if _, err := colony.ReadBoard(strings.NewReader(text), "x"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 10 {
		var brain, board bytes.Buffer
		_, _ = colonytest.RandomBrain(r).Write(&brain), colonytest.CrowdedBoard(r).Write(&board)
		f.Add(brain.String())
		f.Add(board.String())
	}
	f.Fuzz(func(t *testing.T, text string) {
		var again bytes.Buffer
		if b, _, err := colony.ReadBrain(strings.NewReader(text), "x"); err == nil {
			_ = b.Write(&again)
			if back, _, err := colony.ReadBrain(&again, "x"); err != nil || b.Check() != nil || !slices.Equal(back, b) {
				t.Fatalf("the brain does not read back: %v", err)
			}
		}
		if b, err := colony.ReadBoard(strings.NewReader(text), "x"); err == nil {
			_ = b.Write(&again)
			if back, err := colony.ReadBoard(&again, "x"); err != nil || b.Check() != nil || !reflect.DeepEqual(back, b) {
				t.Fatalf("the board does not read back: %v", err)
			}
		}
	})
}
