package roomtest

import (
	"bytes"
	"os"
	"path"
	"slices"
	"testing"

	"github.com/formic-lab/formic/internal/studio/stage"
)

// RunCommand runs the command line, which imports the rooms. So a room's tests set it from outside their package.
var RunCommand func(args []string) error

// File returns the action of handing a control a file.
func File(control, name, text string) stage.Action {
	return stage.Action{Kind: stage.Open, Name: control, Value: name, Data: []byte(text)}
}

// Example is [File] for one of the project's examples.
func Example(t testing.TB, control, name string) stage.Action {
	t.Helper()
	data, err := os.ReadFile("../../../examples/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return File(control, name, string(data))
}

// WantCommand checks the command for a picture, without "formic" and its output.
func (v *Visit) WantCommand(want string) {
	v.t.Helper()
	c, err := v.Command("x.png")
	if want = "formic " + want + " -o x.png"; err != nil || c.String() != want {
		v.t.Errorf("the command is %s, not %s: %v", c, want, err)
	}
}

// Exported runs the command of the first export in a format, in a folder of its own, and returns the file.
func (v *Visit) Exported(extension string) string {
	v.t.Helper()
	offered := v.Panel().Exports
	name := offered[slices.IndexFunc(offered, func(e stage.Export) bool { return path.Ext(e.File) == extension })].File
	command, err := v.Command(name)
	v.check(err)
	v.t.Chdir(v.t.TempDir())
	for _, input := range command.Inputs {
		var data bytes.Buffer
		v.check(input.Write(&data))
		v.check(os.WriteFile(input.Name, data.Bytes(), 0o600))
	}
	if err := RunCommand(command.Args); err != nil {
		v.t.Fatalf("%s: %v", command, err)
	}
	data, err := os.ReadFile(name)
	v.check(err)
	return string(data)
}
