// Package tool says what a tool is: settings, and a job that they describe. The command line makes a
// command of each, and adds --json, progress, Ctrl-C and the list of what was written. The studio's
// rooms use the same settings.
//
// Build a tool in a function, and never in a package's variable, so that a room's module can leave out its job.
package tool

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/picture"
)

// A Tool is one command.
type Tool struct {
	// Name is the command's words, such as "colony match". Arguments follow it in help, as in "[RULE]".
	// Without them any argument is refused.
	Name, Arguments string
	Aliases         []string
	Short, Long     string
	Examples        string
	Settings        setting.Table
	// Advice, if there is any, ends the refusal of an argument.
	Advice string
	// Complete returns the words that may be the next argument, and whether a file may.
	Complete func(args []string) (words []string, files bool)
	// Watch is the help of --watch, if the tool has it.
	Watch string
	// Clustered adds --cluster, and its flags.
	Clustered bool
	// Prepare opens the inputs, names the outputs, and refuses what cannot be done. Its errors are
	// wrong use unless they are [Failed], or come from a file. Until it returns, Ctrl-C ends the program.
	Prepare func(*Env) (Job, error)
}

// A Job does the work. Its errors are failures. Its report, unless it is nil, is
// printed even beside an error. Once ctx has ended it keeps what is finished, and the command exits with 130.
type Job func(ctx context.Context) (Report, error)

// A Report is printed, or for --json marshalled as an object, to which "files" is added if it lacks it.
// What was written is listed after it.
type Report interface{ String() string }

// Text is a report that has no JSON.
type Text string

func (t Text) String() string { return string(t) }

// An Env is all that a tool gets from outside.
type Env struct {
	Args        []string
	JSON, Watch bool
	// Files opens every input and writes every output.
	Files *output.Plan
	// Stdout and Stderr take words for people, and keep them from steering a terminal.
	Stdout, Stderr io.Writer
	// Data is standard output, for data. Only a terminal has it cleaned. Flush it before using Stdout.
	Data interface {
		io.Writer
		Flush() error
	}
	// Terminal says whether standard output is one, and Cluster whether --cluster was given.
	Terminal, Cluster bool
	// Given reports whether a setting was.
	Given func(name string) bool
	// Suggest returns the flags, with their values, that a stray argument may have been meant as.
	Suggest func(argument string) []string
	// Progress starts a bar. A total of 0 is unknown.
	Progress func(noun string, total int64) Progress
	// Thumbnail draws a scene, if standard output is a terminal.
	Thumbnail func(picture.Scene)
	// Runner returns this machine's cores or the cluster. A journalled job saves each result in a file of its own.
	Runner func(ctx context.Context, journalled bool) (batch.Runner, error)
	// Interrupt does what Ctrl-C does, for a viewer that reads that key itself.
	Interrupt func()
	// Serving is set by a tool whose usual end is Ctrl-C. It then exits with 0.
	Serving bool
	// Streaming is set by a tool whose usual end is a closed pipe, which it then meets as an error.
	Streaming bool

	listed int // how many of the written files ListWritten has given
}

// A Progress is a bar on standard error, which shows only on a terminal.
type Progress interface {
	Set(done int64)
	Close()
}

// Warn prints a line on standard error.
func (e *Env) Warn(format string, args ...any) {
	fmt.Fprintf(e.Stderr, "formic: "+format+"\n", args...)
}

// ListWritten returns the files that have been written since it was last called, and a line for each.
// A job that makes a series calls it after each one; the command line lists the rest.
func (e *Env) ListWritten() (paths []string, lines string) {
	for _, file := range e.Files.Written()[e.listed:] {
		paths = append(paths, file.Path)
		if file.Note != "" {
			file.Note = " (" + file.Note + ")"
		}
		lines += "Wrote " + file.Path + file.Note + ".\n"
	}
	e.listed += len(paths)
	return paths, lines
}

// InTurn takes each step, until one fails.
func InTurn(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// A Failure is an error that is no fault of the command line: exit status 1.
type Failure struct{ error }

func (f *Failure) Unwrap() error { return f.error }

// Failed marks an error as a Failure, unless it is nil or the refusal of an output.
func Failed(err error) error {
	if err == nil || errors.As(err, new(*output.Refusal)) {
		return err
	}
	return &Failure{err}
}
