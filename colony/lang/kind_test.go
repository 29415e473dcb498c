package lang

import "testing"

func TestKindOf(t *testing.T) {
	for text, want := range map[string]TextKind{
		"; proc main() is not here\r\r  move\t0 1 ; on\rDrop 0": ContestText,
		"// by Ann\nMark 1 0":          ContestText,
		"// Move 0 1\n\nproc main() {": SourceText,
		"marker m = 1":                 SourceText,
		"; by Ann\nimport\"a.brain\"":  SourceText,
		"override const n = 1":         SourceText,
		"move\nturn left":              UnknownText,
		"mark 1":                       UnknownText,
		"important notes":              UnknownText,
		"; nothing\n":                  UnknownText,
	} {
		if got := KindOf(text); got != want {
			t.Errorf("%q is of kind %d, want %d", text, got, want)
		}
	}
}
