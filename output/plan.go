// Package output writes results to files without ever losing one.
//
// [Picture], [Film], [Level] and [Save] write one output each. A program with several inputs and outputs
// uses a [Plan], which knows them all: it refuses an output that would replace an input or another
// output, however they are spelt. Every file appears whole or not at all. Once a context has ended
// no file is replaced, and what is finished takes a spare name, as in name.interrupted.png.
package output

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/formic-lab/formic/internal/safefile"
)

// A Plan is the files of one run. The zero value is ready; call [Plan.Close] when done.
// It is not safe for concurrent use.
type Plan struct {
	inputs   []input
	opened   []*os.File
	claims   []claim
	checked  bool
	written  []Written
	made     map[string]fs.FileInfo // the written files, by their names in lower case
	closers  []func()
	filming  bool
	piping   bool
	printing bool
}

// Standard is the name of standard input or output, where a command allows it.
const Standard = "-"

type input struct {
	path      string
	info      fs.FileInfo
	updatedAs []string
}

// A Written is a finished file.
type Written struct {
	Path string
	Note string // such as "500 frames"
}

// A Refusal is an output that cannot be had as it was asked for.
type Refusal struct{ Reason error }

func (r *Refusal) Error() string { return r.Reason.Error() }
func (r *Refusal) Unwrap() error { return r.Reason }

func refuse(format string, args ...any) error { return &Refusal{fmt.Errorf(format, args...)} }

// A ReadError is an input that cannot be opened or understood.
type ReadError struct {
	Path string
	Err  error
}

func (e *ReadError) Error() string { return e.Path + ": " + e.Err.Error() }
func (e *ReadError) Unwrap() error { return e.Err }

// Open opens an input, which no output may then replace. Close closes it, if the caller has not.
func (p *Plan) Open(path string) (*os.File, error) {
	file, err := safefile.Open(path)
	if err != nil {
		return nil, &ReadError{path, err}
	}
	p.opened = append(p.opened, file)
	if err := p.Protect(path); err != nil {
		return nil, err
	}
	return file, nil
}

// OpenOrStandard is Open, but takes [Standard] for standard input.
func (p *Plan) OpenOrStandard(path string) (*os.File, error) {
	if path != Standard {
		return p.Open(path)
	}
	info, _ := os.Stdin.Stat()
	return os.Stdin, p.protect("standard input", info)
}

// Read returns what read makes of an input. Its errors name the file.
func Read[T any](p *Plan, path string, read func(io.Reader) (T, error)) (content T, err error) {
	file, err := p.Open(path)
	if err != nil {
		return content, err
	}
	defer file.Close()
	content, err = read(file)
	if err != nil {
		return content, &ReadError{path, err}
	}
	return content, nil
}

// Protect notes an input that something else opens, such as ffmpeg.
func (p *Plan) Protect(path string) error {
	info, _ := os.Stat(path) // its reader will say what is wrong
	return p.protect(path, info)
}

func (p *Plan) protect(path string, info fs.FileInfo) error {
	if info == nil || !info.Mode().IsRegular() {
		return nil
	}
	p.inputs = append(p.inputs, input{path: path, info: info})
	err := p.recheck()
	if err != nil {
		p.inputs = p.inputs[:len(p.inputs)-1] // it is not read, so a run that goes on may still write its outputs
	}
	return err
}

// Holds reports whether a file has just this text now. That does not make it an input.
func (p *Plan) Holds(path, text string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(text)) {
		return false
	}
	data, err := os.ReadFile(path)
	return err == nil && string(data) == text
}

// AllowUpdate lets the main outputs with these extensions replace an input that has been opened.
// It is for an output that is the same thing as the input, brought up to date.
func (p *Plan) AllowUpdate(path string, extensions ...string) {
	info, _ := os.Stat(path)
	for i, in := range p.inputs {
		if os.SameFile(in.info, info) {
			p.inputs[i].updatedAs = extensions
		}
	}
}

// letGo closes an input that is about to be brought up to date, since Windows replaces no file that is open.
func (p *Plan) letGo(path string) {
	replaced, err := os.Stat(path)
	if err != nil || !replaced.Mode().IsRegular() {
		return
	}
	for _, file := range p.opened {
		if info, err := file.Stat(); err == nil && os.SameFile(info, replaced) {
			file.Close()
		}
	}
}

// Check refuses any output that would replace an input. Call it before the work, once both are known.
// Those that come later are checked as they come.
func (p *Plan) Check() error {
	p.checked = true
	for _, c := range p.claims {
		for _, file := range c.existing {
			if err := p.spareInputs(c.flag, file.path, file.info); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *Plan) recheck() error {
	if !p.checked {
		return nil
	}
	return p.Check()
}

func (p *Plan) spareInputs(flag, path string, info fs.FileInfo) error {
	for _, in := range p.inputs {
		isUpdate := flag == mainFlag && slices.Contains(in.updatedAs, safefile.Extension(path))
		if os.SameFile(in.info, info) && !isUpdate {
			return refuse("%s %s would replace %s, which this run reads: choose another name", flag, path, in.path)
		}
	}
	return nil
}

// Record lists a file that was written by other means, as a journal is.
func (p *Plan) Record(path, note string) { p.written = append(p.written, Written{path, note}) }

// Written returns the finished files, in order.
func (p *Plan) Written() []Written { return p.written }

// Filming reports whether any output is a film.
func (p *Plan) Filming() bool { return p.filming }

// Prints reports whether any output goes to standard output, under any of its names.
func (p *Plan) Prints() bool { return p.piping || p.printing }

// Piping reports whether any output is called [Standard].
func (p *Plan) Piping() bool { return p.piping }

// HasFiles reports whether any output goes elsewhere.
func (p *Plan) HasFiles() bool { return len(p.claims) > 0 }

// OnClose gives Close something more to do.
func (p *Plan) OnClose(release func()) { p.closers = append(p.closers, release) }

// Close closes the inputs, and drops whatever has not been finished.
func (p *Plan) Close() {
	for _, release := range slices.Backward(p.closers) {
		release()
	}
	for _, file := range p.opened {
		file.Close()
	}
	p.closers, p.opened = nil, nil
}
