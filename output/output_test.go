package output_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/output"
)

var errBroken = errors.New("broken")

func writeText(text string, f *output.File) error {
	_, err := f.WriteString(text)
	return err
}

var formats = output.Formats[string]{
	{Ext: ".txt .png", Write: writeText},
	{Ext: ".bad", Write: func(string, *output.File) error { return errBroken }},
	{Ext: ".ant", Write: writeText, Beside: &output.Companion[string]{
		Name: func(path string) string { return path + ".map" },
		Write: func(text string, f *output.File) error {
			if text == "no map" {
				return errBroken
			}
			return writeText("map", f)
		},
		IsEarlier: func(r io.Reader) bool {
			data, _ := io.ReadAll(r)
			return string(data) == "map"
		},
	}},
	{Ext: output.FilmExt},
}

// folderWith moves to a new folder that has files, each as name=text, and links, each as name>target.
func folderWith(t *testing.T, entries string) {
	t.Chdir(t.TempDir())
	err := os.Mkdir("sub", 0o700)
	for entry := range strings.FieldsSeq(entries) {
		if name, text, ok := strings.Cut(entry, "="); ok {
			err = errors.Join(err, os.WriteFile(name, []byte(text), 0o600))
			continue
		}
		name, target, _ := strings.Cut(entry, ">")
		if os.Symlink(target, name) != nil {
			t.Skip("this system makes no links")
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}

func wantFolder(t *testing.T, want string) {
	t.Helper()
	var got []string
	entries, _ := os.ReadDir(".")
	for _, entry := range entries {
		if data, err := os.ReadFile(entry.Name()); err == nil {
			got = append(got, entry.Name()+"="+string(data))
		}
	}
	if !slices.Equal(got, strings.Fields(want)) {
		t.Errorf("the folder has %v, want %s", got, want)
	}
}

func run(ctx context.Context, input string, r output.Request, text string) error {
	var plan output.Plan
	defer plan.Close()
	outputs, err := output.Prepare(&plan, formats, r)
	if err != nil {
		return err
	}
	if err := errors.Join(plan.Protect(input), plan.Check()); err != nil {
		return err
	}
	return outputs.Item(0).Write(ctx, text)
}

func paths(names string) output.Request { return output.Request{Paths: strings.Fields(names)} }

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		folder, input string
		request       output.Request
	}{
		{"a.txt=in", "a.txt", paths("./a.txt")},
		{"a.txt=in", "a.txt", paths("sub/../a.txt")},
		{"a.txt=in b.txt>a.txt", "a.txt", paths("b.txt")},
		{"f0007.png=in", "f0007.png", paths("f%04d.png")},
		{"in=in f3.png>in", "in", paths("f%d.png")},
		{"r-2.txt=in", "r-2.txt", output.Request{Paths: []string{"r.txt"}, Count: 2}},
		{"k.ant.map=map", "k.ant.map", paths("k.ant")},
		{"", "", paths("f%d.png f2.png")},
		{"b.png>a.txt", "", paths("a.txt b.png")},
		{"", "", paths("f%d.png f%02d.png")},
		{"", "", paths("a.doc")},
	} {
		t.Run(fmt.Sprint(c.request.Paths), func(t *testing.T) {
			folderWith(t, c.folder)
			if err := run(t.Context(), c.input, c.request, "out"); !errors.As(err, new(*output.Refusal)) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestWhatIsLeftInTheFolder(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for name, c := range map[string]struct {
		before      string
		request     output.Request
		text, after string
		interrupted bool
		fails       bool
	}{
		"a name twice":       {"", paths("a.txt ./a.txt"), "x", "a.txt=x", false, false},
		"a percent sign":     {"", output.Request{Paths: []string{"50%dense.txt", "my%20d.txt"}, Count: 2}, "x", "50%dense-1.txt=x my%20d-1.txt=x", false, false},
		"one fails":          {"a.bad=old", paths("a.bad b.txt"), "x", "a.bad=old b.txt=x", false, true},
		"interrupted":        {"a.txt=old", paths("a.txt b.txt"), "x", "a.interrupted.txt=x a.txt=old b.txt=x", true, false},
		"disposable":         {"a.txt=old", output.Request{Paths: []string{"a.txt"}, Disposable: true}, "x", "a.txt=old", true, false},
		"unasked":            {"a.png=old", output.Request{Paths: []string{"a.txt", "a.png"}, Unasked: true}, "x", "a-2.png=x a-2.txt=x a.png=old", false, false},
		"an earlier map":     {"k.ant=old k.ant.map=map", paths("k.ant"), "x", "k.ant=x k.ant.map=map", false, false},
		"another's map":      {"k.ant=old k.ant.map=mine", paths("k.ant"), "x", "k.ant=old k.ant.map=mine", false, true},
		"the map fails":      {"k.ant=old", paths("k.ant"), "no map", "k.ant=old", false, true},
		"interrupted, a map": {"k.ant=old", paths("k.ant"), "x", "k.ant=old k.interrupted.ant=x k.interrupted.ant.map=map", true, false},
	} {
		t.Run(name, func(t *testing.T) {
			folderWith(t, c.before)
			ctx := t.Context()
			if c.interrupted {
				ctx = ended
			}
			if err := run(ctx, "", c.request, c.text); (err != nil) != c.fails {
				t.Errorf("got %v", err)
			}
			wantFolder(t, c.after)
		})
	}
}

func TestAnOutputThatWasNeverReservedSparesInputs(t *testing.T) {
	folderWith(t, "a.txt=in b.txt=in")
	var plan output.Plan
	defer plan.Close()
	for _, name := range []string{"a.txt", "b.txt"} {
		if _, err := output.Read(&plan, name, io.ReadAll); err != nil {
			t.Fatal(err)
		}
	}
	plan.AllowUpdate("b.txt", ".txt")
	for name, allowed := range map[string]bool{"a.txt": false, "b.txt": true} {
		if err := plan.Write(t.Context(), name, func(f *output.File) error { return writeText("out", f) }); (err == nil) != allowed {
			t.Errorf("%s: %v", name, err)
		}
	}
	wantFolder(t, "a.txt=in b.txt=out")
}

func TestOtherProgramsAreNotConfined(t *testing.T) {
	folderWith(t, "")
	t.Setenv("FORMIC_CONFINED_TO", t.TempDir())
	if err := output.Save("a.txt", formats, "x"); err != nil {
		t.Error(err)
	}
}

func TestAnInputIsClosedBeforeItIsBroughtUpToDate(t *testing.T) {
	folderWith(t, "a.txt=in")
	var plan output.Plan
	defer plan.Close()
	in, err := plan.Open("a.txt")
	if err != nil {
		t.Fatal(err)
	}
	plan.AllowUpdate("a.txt", ".txt")
	if err := plan.Write(t.Context(), "a.txt", func(f *output.File) error { return writeText("out", f) }); err != nil {
		t.Fatal(err)
	}
	if err := in.Close(); !errors.Is(err, os.ErrClosed) {
		t.Errorf("it was still open, which Windows refuses: %v", err)
	}
}
