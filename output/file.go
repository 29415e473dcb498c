package output

import (
	"bufio"
	"context"
	"image"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/formic-lab/formic/internal/safefile"
)

// A File collects the bytes of an output, which does not change until they are committed.
type File struct {
	*bufio.Writer
	// Path is the name that was asked for.
	Path string
	// Note says what the file holds, for the list of what was written.
	Note string

	ctx    context.Context
	plan   *Plan
	staged *safefile.File // nil for standard output
}

// Context returns the run's context, for a format that takes long to write.
func (f *File) Context() context.Context { return f.ctx }

// Create starts an output that is written during the work, as a trace is. Close drops it unless it is committed.
func (p *Plan) Create(ctx context.Context, path string) (*File, error) {
	f, err := p.create(ctx, path, false)
	if err == nil {
		p.OnClose(f.discard)
	}
	return f, err
}

// create starts a file. One that is disposable takes no more bytes once ctx has ended.
func (p *Plan) create(ctx context.Context, path string, disposable bool) (f *File, err error) {
	f = &File{Path: path, ctx: ctx, plan: p}
	var to io.Writer = os.Stdout
	if path != Standard {
		f.staged, err = safefile.Create(path)
		to = f.staged
	}
	if disposable {
		to = untilDone{ctx, to}
	}
	f.Writer = bufio.NewWriterSize(to, 64<<10)
	return f, err
}

type untilDone struct {
	ctx context.Context
	to  io.Writer
}

func (u untilDone) Write(p []byte) (int, error) {
	if err := u.ctx.Err(); err != nil {
		return 0, err
	}
	return u.to.Write(p)
}

// Write makes one output of what write writes.
func (p *Plan) Write(ctx context.Context, path string, write func(*File) error) error {
	f, err := p.create(ctx, path, false)
	if err != nil {
		return err
	}
	defer f.discard()
	if err := write(f); err != nil {
		return err
	}
	return f.Commit()
}

// Commit puts the file in place, or under a spare name if the context has ended.
func (f *File) Commit() error {
	if f.ctx.Err() != nil {
		return f.plan.commit([]*File{f}, []string{safefile.Spare(f.Path)})
	}
	return f.plan.commit([]*File{f}, []string{f.Path})
}

func (f *File) discard() {
	if f.staged != nil {
		f.staged.Discard()
	}
}

// commit puts files in place under these names: all of them, or none.
func (p *Plan) commit(files []*File, paths []string) error {
	var staged []*safefile.File
	for i, f := range files {
		if err := f.Flush(); err != nil || f.staged == nil {
			return err
		}
		if err := p.mayReplace(paths[i]); err != nil {
			return err
		}
		p.letGo(paths[i])
		staged = append(staged, f.staged)
	}
	if err := safefile.CommitTogether(staged, paths); err != nil {
		return err
	}
	for i, f := range files {
		p.noteMade(paths[i])
		p.Record(paths[i], f.Note)
	}
	return nil
}

// mayReplace is the last guard: against an output that was never reserved, a link that was made
// during the run, and two names that a disk takes for one.
func (p *Plan) mayReplace(path string) error {
	if !safefile.Taken(path) {
		return nil
	}
	info, _ := os.Stat(path)
	if os.SameFile(p.made[strings.ToLower(path)], info) {
		return refuse("%s would replace another output of this run: give each its own name", path)
	}
	return p.spareInputs(mainFlag, path, info)
}

func (p *Plan) noteMade(path string) {
	if p.made == nil {
		p.made = map[string]fs.FileInfo{}
	}
	p.made[strings.ToLower(path)], _ = os.Stat(path)
}

// Picture writes img as a JPEG or PPM if the file's name says so, and otherwise as a PNG.
func (f *File) Picture(img image.Image) error {
	return encodePicture(f, safefile.Extension(f.Path), img)
}
