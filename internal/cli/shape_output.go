package cli

import (
	"cmp"
	"errors"
	"fmt"
	"image/png"
	"io"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"github.com/formic-lab/formic/internal/filename"
	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/picture"
	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/export"
	"github.com/formic-lab/formic/shape/part"
	"github.com/formic-lab/formic/video"
)

// shapeKinds are the flags that name files, with the still formats of each.
var shapeKinds = [...]struct {
	flag, help, listed string
	formats            []string
}{
	{"output", outputUsage, ".png .csv (densities); .svg .dxf (the outline); .stl; " + filmFormats, []string{".csv", ".png", ".svg", ".dxf", ".stl"}},
	{"stress", "write the von Mises stress to a `FILE` (repeatable): ", ".png .csv", []string{".png", ".csv"}},
	{"curve", "write the compliance at each iteration to a `FILE` (repeatable): ", ".png .svg .csv", []string{".png", ".svg", ".csv"}},
}

type shapeOutput struct {
	paths      [len(shapeKinds)][]string
	scale, fps value[int64]
	job        shapeJob
	films      map[string]*video.Film
}

func (o *shapeOutput) register(flags *pflag.FlagSet) {
	for k, kind := range shapeKinds {
		flags.StringArrayVarP(&o.paths[k], kind.flag, map[string]string{"output": "o"}[kind.flag], nil, kind.help+kind.listed)
	}
	flags.Var(o.scale.as("N", parse.Count(1, picture.MaxScale)), "scale", "pixels a cell (default: for a picture about 1000 wide)")
	flags.Var(o.fps.as("N", parse.Count(1, video.MaxFPS)), "fps", "frames a second, each one an iteration (default 10)")
}

// prepare finds, before the work, any file that cannot be made, and starts the films.
func (o *shapeOutput) prepare(job shapeJob) error {
	o.job, o.films = job, map[string]*video.Film{}
	w, h := int64(job.Width), int64(job.Height)
	o.scale.v = o.scale.or(max(1, 1024/max(w, h)))
	if s := o.scale.v; o.scale.given && (max(w, h)*s > picture.MaxLength || w*h*s*s > picture.MaxPixels) {
		return fmt.Errorf("--scale: a picture of %dx%d is too large: use a smaller one", w*s, h*s)
	}
	var seen []string
	for k, kind := range shapeKinds {
		for _, path := range o.paths[k] {
			var err error
			switch same := func(other string) bool {
				return filepath.Clean(path) == filepath.Clean(other) || filename.SameFile(path, other)
			}; {
			case slices.ContainsFunc(job.inputs, same):
				return fmt.Errorf("%s is the problem itself: write to another name", path)
			case slices.ContainsFunc(seen, same):
				return fmt.Errorf("%s is named twice: give each output its own file", path)
			case k == 0 && video.IsFilm(path):
				if err = video.Check(path); err == nil {
					err = o.start(path)
				}
			case slices.Contains(kind.formats, safefile.Extension(path)):
				err = safefile.Check(path)
			default:
				if k == 0 {
					return filename.UnknownFormat(path, kind.listed)
				}
				return fmt.Errorf("--%s %.200q: the extension picks the format; use %s", kind.flag, path, kind.listed)
			}
			if seen = append(seen, path); err != nil {
				return failed(err)
			}
		}
	}
	return nil
}

func (o *shapeOutput) start(path string) error {
	fps := int64(10)
	if ext := safefile.Extension(path); ext == ".mpg" || ext == ".mpeg" {
		fps = video.DefaultFPS // the format has no slow rates
	}
	film, err := video.Start(path, video.Options{FPS: int(o.fps.or(fps))})
	if err == nil {
		o.films[path] = film
	}
	return err
}

func (o *shapeOutput) abort() {
	for _, film := range o.films {
		film.Abort()
	}
}

func (o *shapeOutput) part(r *shape.Result) export.Part {
	return export.Part{Width: r.Width, Height: r.Height, Density: r.Density, Cell: cmp.Or(o.job.CellSize, 1), Thickness: cmp.Or(o.job.Thickness, 1)}
}

func (o *shapeOutput) film(r *shape.Result) (err error) {
	for _, film := range o.films {
		err = errors.Join(err, film.Add(export.Picture(o.part(r), int(o.scale.v))))
	}
	return err
}

func isOutline(flag, path string) bool {
	return flag == "output" && slices.Contains([]string{".svg", ".dxf", ".stl"}, safefile.Extension(path))
}

// wantsOutline reports whether a file of the part was asked for.
func (o *shapeOutput) wantsOutline() bool {
	return slices.ContainsFunc(o.paths[0], func(path string) bool { return isOutline("output", path) })
}

// write makes every file that it can. An interrupted run replaces none.
func (o *shapeOutput) write(r shapeOutcome) (written []record.Written, failures error) {
	for k, kind := range shapeKinds {
		for _, path := range o.paths[k] {
			var err error
			file := record.Written{Path: path}
			switch film := o.films[path]; {
			case film != nil:
				file, err = record.FinishFilm(film, path, r.interrupted)
			case isOutline(kind.flag, path) && r.part == nil:
				if r.interrupted {
					fmt.Fprintf(stderr, "Interrupted before there was an outline for %s.\n", path)
				}
				continue
			default:
				if isOutline(kind.flag, path) {
					file.Note = measurements(r.part, safefile.Extension(path) == ".stl")
				}
				if r.interrupted {
					file.Path = safefile.Spare(path)
				}
				err = safefile.Write(file.Path, func(w io.Writer) error { return o.encode(w, kind.flag+safefile.Extension(path), r) })
			}
			if failures = errors.Join(failures, err); err == nil {
				written = append(written, file)
			}
		}
	}
	if r.part == nil && !r.interrupted && o.wantsOutline() {
		failures = errors.Join(failures, fmt.Errorf("%s: %w", o.job.Name, r.unsound))
	}
	return written, failures
}

// measurements gives a part's size.
func measurements(p *part.Part, solid bool) string {
	if solid {
		return fmt.Sprintf("%.5g×%.5g×%.5g mm", p.Width, p.Height, p.Thickness)
	}
	return fmt.Sprintf("%.5g×%.5g mm", p.Width, p.Height)
}

func (o *shapeOutput) encode(w io.Writer, format string, r shapeOutcome) error {
	part, scale := o.part(r.Result), int(o.scale.v)
	if r.part != nil {
		part.Loops = r.part.Loops
		part.Size.X, part.Size.Y = o.job.spec.Width, o.job.spec.Height
	}
	curve := picture.Curve{Title: o.job.Name, XLabel: "iteration", YLabel: "compliance" + o.job.unit(" (N mm)")}
	table := []byte("iteration,compliance,volume,change\n")
	for i, step := range r.History {
		curve.Points = append(curve.Points, [2]float64{float64(i + 1), step.Compliance})
		table = fmt.Appendf(table, "%d,%g,%g,%g\n", i+1, step.Compliance, step.Volume, step.Change)
	}
	switch format {
	case "output.png":
		return png.Encode(w, export.Picture(part, scale))
	case "output.svg":
		return export.WriteSVG(w, part)
	case "output.dxf":
		return export.WriteDXF(w, part)
	case "output.stl":
		return export.WriteSTL(w, part)
	case "stress.png":
		if r.part != nil {
			return png.Encode(w, export.PartStressPicture(r.part, r.Width*scale, r.Height*scale, float64(scale)/part.Cell, o.job.unit("MPa")))
		}
		return png.Encode(w, export.StressPicture(part, r.Stress, r.PeakStress, o.job.unit("MPa"), scale))
	case "curve.png":
		return png.Encode(w, picture.RenderCurve(curve, 720, 480))
	case "curve.svg":
		return picture.WriteCurveSVG(w, curve, 720, 480)
	case "curve.csv":
		_, err := w.Write(table)
		return err
	case "stress.csv":
		part.Density = r.Stress
	}
	return export.WriteCSV(w, part)
}
