package matchrecord

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"image/png"
	"io"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/trace"
	"github.com/formic-lab/formic/colony/view"
	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/safefile"
)

// A stream is an output of one file.
type stream struct {
	path      string
	file      *safefile.File // nil for standard output
	out       *bufio.Writer
	each, end func() error // either may be nil
}

func newStream(path string) (*stream, error) {
	file, err := safefile.Create(path)
	return &stream{path: path, file: file, out: bufio.NewWriterSize(file, 64<<10)}, err
}

func (s *stream) take() error {
	if s.each == nil {
		return nil
	}
	return s.each()
}

func (s *stream) finish(aside bool) ([]record.Written, error) {
	if s.end != nil {
		if err := s.end(); err != nil {
			return nil, err
		}
	}
	if err := s.out.Flush(); err != nil || s.file == nil {
		return nil, err
	}
	path := s.path
	if aside {
		path = safefile.Spare(path)
	}
	commit := s.file.Commit
	if path != s.path {
		commit = func() error { return s.file.CommitAs(path) }
	}
	if err := commit(); err != nil {
		return nil, err
	}
	return []record.Written{{Path: path}}, nil
}

func (s *stream) discard() {
	if s.file != nil {
		s.file.Discard()
	}
}

func (s *stream) draw(p view.Picture) error {
	if safefile.Extension(s.path) == ".svg" {
		return p.WriteSVG(s.out)
	}
	return png.Encode(s.out, p.Render())
}

func newStill(m *Session, path string) (output, error) {
	s, err := newStream(path)
	s.end = func() error { return s.draw(view.Position(m.Game, m.Look)) }
	return s, err
}

func newChart(m *Session, path string) (output, error) {
	s, err := newStream(path)
	var points []view.Sample
	s.each = func() error {
		points = append(points, view.Sample{Round: m.Game.Round, Score: m.Game.Score()})
		return nil
	}
	s.end = func() error { return s.draw(view.Chart(points, m.Look.Names)) }
	return s, err
}

func newTable(g *colony.Game, path string) (output, error) {
	s, err := newStream(path)
	fmt.Fprintln(s.out, "round,red_food,black_food,red_alive,black_alive,red_carrying,black_carrying")
	s.each = func() error {
		score := g.Score()
		red, black := score[colony.Red], score[colony.Black]
		_, err := fmt.Fprintf(s.out, "%d,%d,%d,%d,%d,%d,%d\n", g.Round, red.Food, black.Food, red.Alive, black.Alive, red.Carrying, black.Carrying)
		return err
	}
	return s, err
}

func newDump(m *Session) (output, error) {
	s, err := &stream{out: bufio.NewWriterSize(m.Stdout, 64<<10)}, error(nil)
	if m.Outputs.Dump != "-" {
		if s, err = newStream(m.Outputs.Dump); err != nil {
			return nil, err
		}
	}
	var out io.Writer = s.out
	if safefile.Extension(s.path) == ".gz" {
		zipped, _ := gzip.NewWriterLevel(out, gzip.BestSpeed) // the level is valid
		out, s.end = zipped, zipped.Close
	}
	var dumper trace.Dumper
	s.each = func() error {
		_, err := out.Write(dumper.Round(m.Game))
		return err
	}
	_, err = out.Write(colony.AppendDumpHeader(nil, m.Seed))
	return s, err
}
