package stage

import (
	"context"
	"io"
	"strings"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/words"
)

// A Command is a run of formic. An export is made by running it, in a folder that
// holds only its inputs, so it is the command line's result by construction.
//
// The room must see that no argument can name a file other than an input or an
// output, whatever text its settings were given.
type Command struct {
	Args   []string // without "formic"
	Inputs []Input
}

// Add adds arguments.
func (c *Command) Add(args ...string) { c.Args = append(c.Args, args...) }

// AddIf adds a flag and its value, if it is wanted.
func (c *Command) AddIf(wanted bool, flag, value string) {
	if wanted {
		c.Add("--"+flag, value)
	}
}

// AddChanged adds the settings that differ from the tool's defaults, as flags.
func (c *Command) AddChanged(now, defaults setting.Table) { c.Add(now.Changed(defaults).Args()...) }

// AddInput adds an input, and the flag that names it.
func (c *Command) AddInput(flag string, in Input) {
	c.Add("--"+flag, in.Name)
	c.Inputs = append(c.Inputs, in)
}

// An Input is a file that a command reads. The room chooses its name, never the page.
type Input struct {
	Name  string
	Write func(io.Writer) error // called on the room's goroutine, and only for an export
}

// Bytes returns an input that holds data.
func Bytes(name string, data []byte) Input {
	return Input{name, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}}
}

// String returns the command as it is typed in a POSIX shell.
func (c Command) String() string {
	line := []string{"formic"}
	for _, arg := range c.Args {
		line = append(line, words.Shell(arg))
	}
	return strings.Join(line, " ")
}

// A Document is a file in memory.
type Document struct {
	Name string
	Data []byte
}

// A Runner runs formic's command line.
type Runner interface {
	// Run returns the file that the command wrote, or a zip if it wrote several. An
	// error holds what the command said.
	Run(ctx context.Context, args []string, inputs []Document) (Document, error)
	// HasFFmpeg reports whether commands can use ffmpeg.
	HasFFmpeg() bool
}
