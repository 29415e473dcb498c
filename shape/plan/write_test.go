package plan

import (
	"bytes"
	"image"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestWrittenPlansReadBack(t *testing.T) {
	bracket, err := os.ReadFile("../../examples/bracket.toml")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{string(bracket), `Version = 1
		WIDTH = "1 in"
		material = {poisson = 0.0}
		load = [{Paint = "red", force = [1e-9, 0], case = "it's \"odd\"\n"}]
		weights = {"a b" = 2}`} {
		before, err := Read(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		var file bytes.Buffer
		if err := before.Write(&file); err != nil {
			t.Fatal(err)
		}
		if after, err := Read(bytes.NewReader(file.Bytes())); err != nil || !reflect.DeepEqual(before, after) {
			t.Errorf("%+v became %+v (%v) by way of\n%s", before, after, err, &file)
		}
	}
}

func TestPatches(t *testing.T) {
	p := &Painting{4, 2, []uint8{1, 7, 7, 1, 7, 1, 7, 7}}
	if got, want := p.Patches("blue"), []image.Rectangle{image.Rect(0, 0, 2, 2), image.Rect(3, 0, 4, 1)}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
