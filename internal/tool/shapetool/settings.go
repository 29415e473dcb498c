package shapetool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/part"
	"github.com/formic-lab/formic/shape/plan"
)

// Settings say how a problem is laid on cells and grown. What is left zero is the problem's, or the method's.
type Settings struct {
	Size             Size
	Width, Thickness plan.Length
	Volume           setting.Optional[float64]
	Method           shape.Method
	Neighbourhood    shape.Neighbourhood
	Radius           float64
	Member           Member
	Filter           shape.Filter
	Iterations       int
}

// Defaults returns the settings of a command with no flags.
func Defaults() Settings { return Settings{Method: shape.Automaton} }

// Table returns their rows.
func (s *Settings) Table() setting.Table {
	length := setting.New("LENGTH", ParseLength)
	radius := setting.New("CELLS", func(text string) (float64, error) { return ParseCells(text, 1, shape.MaxRadius) })
	return setting.Table{
		setting.Of(&s.Size, "size", setting.New("SIZE", ParseSize),
			"cells, such as 60x20; one number is the width, and keeps the proportions"),
		setting.Of(&s.Width, "width", length,
			"the part's width, in mm or as in 4in (default: a TOML file's, or 1 mm a cell)"),
		setting.Of(&s.Thickness, "thickness", length, "the part's thickness (default: a TOML file's, or 1 mm)"),
		setting.Maybe(&s.Volume, "volume", setting.Share(), "the share of the domain to fill (default 0.5)"),
		setting.Of(&s.Method, "method", setting.OneOf(shape.Automaton, shape.SIMP),
			"hca, the automaton (the default), or simp").Labelled("Method"),
		setting.Of(&s.Neighbourhood, "neighbourhood", setting.OneOf(shape.Moore, shape.VonNeumann, shape.Extended),
			"the automaton's: moore (the default), von-neumann or extended").Labelled("Neighbourhood"),
		setting.Of(&s.Filter, "filter", setting.OneOf(shape.Sensitivity, shape.Density),
			"simp's: sensitivity (the default) or density").Labelled("Filter"),
		setting.Of(&s.Radius, "radius", radius,
			"weigh neighbours out to this distance (simp's default 2.4)").Labelled("Radius"),
		setting.Of(&s.Member, "min-member", setting.New("SIZE", parseMember),
			"the thinnest member: a length such as 4mm, or as far as the volume allows a number of cells").
			Labelled("Thinnest member"),
		setting.Of(&s.Iterations, "iterations", setting.Whole(1, 100_000),
			"the most to run (default 200, or 500 for simp)").Labelled("Most iterations"),
	}
}

func (s Settings) check() error {
	hasRadius, hasMember := s.Radius > 0, s.Member != Member{}
	switch {
	case s.Volume.Given && s.Volume.Value == 0:
		return errors.New("--volume: use a share above 0, such as 0.3")
	case s.Filter != "" && s.Method != shape.SIMP:
		return errors.New("--filter belongs to SIMP: add --method simp")
	case s.Neighbourhood != "" && s.Method == shape.SIMP:
		return errors.New("--neighbourhood belongs to the automaton: give SIMP a --radius")
	case hasRadius && hasMember, s.Neighbourhood != "" && (hasRadius || hasMember):
		return errors.New("--neighbourhood, --radius and --min-member set the same thing: give one")
	}
	return nil
}

// Options returns the engine's.
func (s Settings) Options(p Problem) shape.Options {
	return shape.Options{
		Method: s.Method, Volume: s.Volume.Or(float64(p.Plan.Volume)), Iterations: s.Iterations,
		Neighbourhood: s.Neighbourhood, Filter: s.Filter, Radius: s.Radius,
		MinMember: cmp.Or(s.Member.Cells, min(s.Member.Length/p.Mesh.CellSize, 2*shape.MaxRadius)),
	}
}

// MakePart makes the part of a design.
func (s Settings) MakePart(ctx context.Context, p Problem, spec *part.Spec, design *shape.Result) (*part.Part, error) {
	member := max(s.Member.Length, s.Member.Cells*p.Mesh.CellSize)
	o := part.Options{Volume: s.Options(p).Volume, Member: member, Strict: s.Member.Length > 0}
	return part.Make(ctx, spec, p.Mesh, design, o)
}

// Warnings gives the reasons not to trust that part.
func (s Settings) Warnings(p Problem, made *part.Part) []string {
	return made.Warnings(p.Plan.Physical(), s.Member.Cells*p.Mesh.CellSize)
}

// A Size is in cells, with 0 for a side that follows from the problem.
type Size struct{ Width, Height int }

func (s Size) String() string {
	return strings.TrimSuffix(fmt.Sprintf("%dx%d", s.Width, s.Height), "x0")
}

// ParseSize reads N or WxH.
func ParseSize(text string) (Size, error) {
	sides, err := parse.Size(text)
	switch {
	case err != nil:
		return Size{}, err
	case len(sides) > 2:
		return Size{}, errors.New("a structure is flat, so write N or WxH")
	case slices.Max(sides) > shape.MaxCells:
		return Size{}, fmt.Errorf("a domain has at most %s cells in all", words.Number(shape.MaxCells))
	}
	return Size{int(sides[0]), int(append(sides, 0)[1])}, nil
}

// A Member is the width of one, in cells or else in millimetres.
type Member struct{ Cells, Length float64 }

func (m Member) String() string {
	if m.Length > 0 {
		return fmt.Sprint(m.Length, "mm")
	}
	return fmt.Sprint(m.Cells)
}

func parseMember(text string) (Member, error) {
	if _, bare := words.ParseDecimal(text); bare {
		cells, err := ParseCells(text, 1, 2*shape.MaxRadius)
		return Member{Cells: cells}, err
	}
	length, err := ParseLength(text)
	if err != nil {
		return Member{}, errors.New("write a length such as 4mm, or a number of cells")
	}
	return Member{Length: float64(length)}, nil
}

// ParseCells reads a length in cells.
func ParseCells(text string, least, most float64) (float64, error) {
	cells, ok := words.ParseDecimal(text)
	if !ok || cells < least || cells > most {
		return 0, fmt.Errorf("write a number of cells from %g to %g, such as 2.4", least, most)
	}
	return cells, nil
}

// ParseLength reads millimetres, or a length with its unit.
func ParseLength(text string) (length plan.Length, err error) {
	if length.UnmarshalText([]byte(text)) != nil || !(length >= 1e-3 && length <= 1e7) {
		return 0, errors.New("write a length from 0.001 mm to 10,000 m, such as 120, 30cm or 4in")
	}
	return length, nil
}
