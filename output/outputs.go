package output

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/video"
)

// A Request is the files that one flag asks for.
type Request struct {
	// Flag is as it is typed, for messages. The default is -o.
	Flag  string
	Paths []string
	// Count, unless it is 0, makes each name a series from 1: at its %d or %03d, or else, if there
	// are several, before its extension. [Outputs.Item] gives each of the series.
	Count int
	// CountOnly, unless it is "", is the one extension that Count applies to. Each item has the other names as they are.
	CountOnly string
	// Unasked says that the program chose the names. They get -2, -3 and so on, until they replace nothing.
	Unasked bool
	// Disposable says that the result is quick to make again. So once the context has ended,
	// the file in hand is dropped and no more are begun.
	Disposable bool
	// Alpha says that films may keep transparency. That takes other encoders, so those are checked when they start.
	Alpha bool
}

// Outputs are files that a plan has accepted, each with its format.
type Outputs[T any] struct {
	plan    *Plan
	request Request
	targets []target[T]
}

type target[T any] struct {
	path   string
	format Format[T]
}

// Prepare sorts names by their formats. It refuses, before any work, an unknown extension, a place
// that cannot be written, and a name that another output has. A name that is given twice counts once.
func Prepare[T any](p *Plan, formats Formats[T], r Request) (*Outputs[T], error) {
	r.Flag = cmp.Or(r.Flag, mainFlag)
	o := &Outputs[T]{plan: p, request: r}
	if r.Unasked {
		r.Paths = r.unusedPaths()
	}
	for _, path := range r.Paths {
		// In a series, the number in frame%04d.png is the item's.
		isFilm := video.IsFilm(path) && (r.Count == 0 || !isStill(path))
		format, ok := formats.find(path, isFilm)
		if !ok {
			return nil, refuse("%s %.200q: the extension picks the format; use %v", r.Flag, path, formats)
		}
		if isFilm && format.Ext != FilmExt {
			return nil, refuse("%s %s: there is only one picture, so leave out the place for a number", r.Flag, path)
		}
		if err := o.add(target[T]{path, format}); err != nil {
			return nil, err
		}
	}
	return o, nil
}

func (r Request) unusedPaths() []string {
	taken := func(path string) bool { return len(r.claim(path).existing) > 0 }
	paths := slices.Clone(r.Paths)
	for n := 2; slices.ContainsFunc(paths, taken); n++ {
		for i, path := range r.Paths {
			extension := filepath.Ext(path)
			paths[i] = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, extension), n, extension)
		}
	}
	return paths
}

// series returns the names that a path stands for, if the request numbers it.
func (r Request) series(path string) (safefile.Numbering, bool) {
	if r.CountOnly != "" && safefile.Extension(path) != r.CountOnly {
		return safefile.Numbering{}, false
	}
	if names, ok := safefile.ParseNumbering(path); ok || r.Count <= 1 {
		return names, ok && r.Count > 0
	}
	extension := filepath.Ext(path)
	digits := len(strconv.Itoa(r.Count))
	return safefile.Numbering{Before: strings.TrimSuffix(path, extension) + "-", After: extension, Digits: digits}, true
}

func (r Request) name(path string, item int) string {
	if names, ok := r.series(path); ok {
		return names.Name(item + 1)
	}
	return path
}

func (r Request) claim(path string) claim {
	if names, ok := r.series(path); ok {
		return newNumberedClaim(r.Flag, path, names, 1, r.Count)
	}
	return newClaim(r.Flag, path)
}

func (o *Outputs[T]) add(t target[T]) error {
	if t.path == Standard {
		o.targets = append(o.targets, t)
		return o.plan.Reserve(o.request.Flag, t.path)
	}
	c, checkPlace := o.request.claim(t.path), safefile.Check
	if t.format.Ext == FilmExt {
		checkPlace, o.plan.filming = video.Check, true
		if o.request.Alpha && video.KeepsAlpha(t.path) && !isStill(t.path) {
			checkPlace = safefile.Check
		}
		if o.request.Count == 0 {
			c = newFilmClaim(o.request.Flag, t.path)
		}
	}
	added, err := o.plan.add(c)
	if !added || err != nil {
		return err
	}
	o.targets = append(o.targets, t)
	first := o.request.name(t.path, 0)
	if t.format.Check != nil {
		if err := t.format.Check(first); err != nil {
			return refuse("%s %s: %w", o.request.Flag, t.path, err)
		}
	}
	if t.format.MayReplace != nil && safefile.Taken(first) && !t.format.MayReplace(first) {
		return safefile.Explain(first, errInTheWay)
	}
	if err := checkPlace(first); err != nil {
		return err
	}
	return o.reserveCompanion(t.format.Beside, first)
}

func (o *Outputs[T]) reserveCompanion(c *Companion[T], main string) error {
	if c == nil || c.Name(main) == "" {
		return nil
	}
	path := c.Name(main)
	claim := newClaim("the companion", path)
	needed, err := c.isNeeded(path)
	if err != nil {
		return err
	}
	if !needed {
		claim.existing = nil // it stays as it is, so it may be an input too
	}
	if _, err := o.plan.add(claim); err != nil || !needed {
		return err
	}
	return safefile.Check(path)
}

var errInTheWay = errors.New("another file is in the way: move it, or choose another name")

// isNeeded reports whether the companion is to be written, or says why it cannot be.
func (c *Companion[T]) isNeeded(path string) (bool, error) {
	if !safefile.Taken(path) {
		return true, nil
	}
	if c.IsEarlier == nil {
		return false, nil
	}
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
	}
	if err != nil || !c.IsEarlier(file) {
		return false, safefile.Explain(path, errInTheWay)
	}
	return true, nil
}

// Item returns the outputs of one of a series, counted from 0.
func (o *Outputs[T]) Item(i int) *Outputs[T] {
	item := *o
	item.targets = slices.Clone(o.targets)
	for k, t := range item.targets {
		item.targets[k].path = o.request.name(t.path, i)
	}
	return &item
}

// Paths returns the names whose formats have one of these extensions, or all of them if none is given.
// [FilmExt] gives the films.
func (o *Outputs[T]) Paths(extensions ...string) (paths []string) {
	for _, t := range o.targets {
		if extensions == nil || slices.Contains(extensions, t.format.Ext) || slices.ContainsFunc(extensions, t.format.has) {
			paths = append(paths, t.path)
		}
	}
	return paths
}

// Has reports whether Paths would return any.
func (o *Outputs[T]) Has(extensions ...string) bool { return len(o.Paths(extensions...)) > 0 }

// ErrSkip is returned by a format that has nothing to write this time. It is no failure.
var ErrSkip = errors.New("there is nothing to write")

// Write writes the result in every format that has Write or Draw. One that fails does not stop the rest.
func (o *Outputs[T]) Write(ctx context.Context, result T) (failures error) {
	for _, t := range o.targets {
		if t.format.Write == nil && t.format.Draw == nil || o.request.Disposable && ctx.Err() != nil {
			continue
		}
		err := o.write(ctx, t, result)
		if !errors.Is(err, ErrSkip) && !errors.Is(err, context.Canceled) {
			failures = errors.Join(failures, err)
		}
	}
	return failures
}

func (o *Outputs[T]) write(ctx context.Context, t target[T], result T) error {
	main, err := o.plan.create(ctx, t.path, o.request.Disposable)
	if err != nil {
		return err
	}
	defer main.discard()
	if err := t.format.write(result, main); err != nil {
		return err
	}
	path, keepAll := t.path, ctx.Err() != nil || o.request.Unasked
	if keepAll {
		path = safefile.Spare(path)
	}
	c := t.format.Beside
	if c == nil || path == Standard || c.Name(path) == "" {
		return o.plan.commit([]*File{main}, []string{path})
	}
	needed, err := c.isNeeded(c.Name(path))
	if err != nil {
		return err
	}
	if !needed || keepAll && safefile.Taken(c.Name(path)) {
		return o.plan.commit([]*File{main}, []string{path})
	}
	companion, err := o.plan.create(ctx, c.Name(path), false)
	if err != nil {
		return err
	}
	defer companion.discard()
	if err := c.Write(result, companion); err != nil {
		return err
	}
	return o.plan.commit([]*File{main, companion}, []string{path, companion.Path})
}
