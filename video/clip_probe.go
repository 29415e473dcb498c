package video

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/formic-lab/formic/internal/ffmpeg"
	"github.com/formic-lab/formic/internal/lazy"
)

// A report is what ffprobe says of a file.
type report struct {
	Streams []streamReport
	Format  struct {
		Name     string `json:"format_name"`
		Duration string
		Tags     struct {
			Brand string `json:"major_brand"`
		}
	}
}

type streamReport struct {
	Width, Height int
	Duration      string
	Codec         string                       `json:"codec_name"`
	Pixels        string                       `json:"pix_fmt"`
	PixelShape    string                       `json:"sample_aspect_ratio"`
	AverageRate   string                       `json:"avg_frame_rate"`
	BaseRate      string                       `json:"r_frame_rate"`
	Frames        string                       `json:"nb_frames"`
	Matrix        string                       `json:"color_space"`
	Primaries     string                       `json:"color_primaries"`
	Transfer      string                       `json:"color_transfer"`
	SideData      []struct{ Rotation float64 } `json:"side_data_list"`
	Tags          struct {
		AlphaMode string `json:"alpha_mode"`
		Duration  string // Matroska's, as 00:01:02.500
	}
}

var (
	pixelsWithAlpha = lazy.Compile(`^(yuva|ya|gbrap|pal8|argb|abgr|rgba|bgra|ayuv|vuya)`)
	pixelsInRGB     = lazy.Compile(`rgb|bgr|gbr|pal8`)
	stillFormat     = lazy.Compile(`^image2|_pipe$`)
	stillBrand      = lazy.Compile(`^(avi[fs]|hei[cx]|mif1)$`)
	// alphaDecoders read WebM's alpha, which ffmpeg's own decoders drop.
	alphaDecoders = map[string]string{"vp8": "libvpx", "vp9": "libvpx-vp9"}
)

func probe(path string) (r report, err error) {
	arguments := append(ffmpeg.Input(path), "-select_streams", "V", "-show_streams", "-show_format", "-of", "json")
	out, err := ffmpeg.Start("ffprobe", arguments...)
	if errors.Is(err, ffmpeg.ErrMissing) {
		return r, fmt.Errorf("%w, or give a PNG or JPEG, which needs nothing", err)
	}
	if err != nil {
		return r, err
	}
	defer out.Close()
	text, err := io.ReadAll(out)
	if err == nil {
		err = json.Unmarshal(text, &r)
	}
	if err != nil {
		return r, fmt.Errorf("%w: give a picture or a film", err)
	}
	return r, nil
}

func (c *Clip) openThroughFFmpeg() error {
	r, err := probe(c.path)
	if err != nil {
		return err
	}
	if len(r.Streams) == 0 || min(r.Streams[0].Width, r.Streams[0].Height) < 1 {
		return errors.New("it shows nothing: give a picture or a film")
	}
	// An animated AVIF has a still before its film.
	c.track = max(0, slices.IndexFunc(r.Streams, func(s streamReport) bool { return s.Frames != "1" && s.Width > 0 }))
	s := r.Streams[c.track]
	c.Size, c.Alpha = s.size(), pixelsWithAlpha().MatchString(s.Pixels)
	if decoder := alphaDecoders[s.Codec]; decoder != "" && s.Tags.AlphaMode == "1" {
		c.Alpha, c.decoder = true, []string{"-c:v", decoder}
	}
	c.matrix, c.colours = "auto", newConversion(s.Transfer, s.Primaries)
	picture := stillFormat().MatchString(r.Format.Name) || stillBrand().MatchString(r.Format.Tags.Brand)
	if !picture && s.untaggedHD() {
		c.matrix = "bt709"
	}
	if !stillFormat().MatchString(r.Format.Name) && s.Frames != "1" {
		c.Rate = s.rate()
		c.Length = cmp.Or(seconds(s.Duration), seconds(s.Tags.Duration), seconds(r.Format.Duration))
		c.Length = c.Rate.Time(c.Rate.Frame(c.Length + c.Rate.Time(1)/2)) // containers round it
	}
	return nil
}

func (s streamReport) size() image.Point {
	size := image.Pt(s.Width, s.Height)
	var wide, tall int
	if _, err := fmt.Sscanf(s.PixelShape, "%d:%d", &wide, &tall); err == nil && wide > 0 && tall > 0 {
		size.X = max(1, (size.X*wide+tall/2)/tall)
	}
	for _, data := range s.SideData {
		if math.Abs(math.Mod(data.Rotation, 180)) == 90 {
			size.X, size.Y = size.Y, size.X
		}
	}
	return size
}

// untaggedHD reports whether players take the film for BT.709, where ffmpeg takes BT.601.
func (s streamReport) untaggedHD() bool {
	untagged := s.Matrix == "" || s.Matrix == "unknown" || s.Matrix == "reserved"
	return untagged && !pixelsInRGB().MatchString(s.Pixels) && (s.Height >= 720 || s.Width >= 1280)
}

// rate prefers the base rate, which pauses do not lower, unless it is only the tick of
// an uneven film's clock, or counts an interlaced film's fields.
func (s streamReport) rate() Rate {
	base, baseErr := ParseRate(s.BaseRate)
	average, averageErr := ParseRate(s.AverageRate)
	if averageErr != nil {
		return cmp.Or(base, Rate{DefaultFPS, 1}).tidied()
	}
	if baseErr != nil || base.FPS() > 60 && base.FPS() > 1.5*average.FPS() {
		return average.nearestUsual()
	}
	if s.Codec != "gif" && math.Abs(base.FPS()/average.FPS()-2) < 0.01 {
		return average.tidied()
	}
	return base.tidied()
}

// seconds reads 62.5 or 00:01:02.5, and returns 0 for anything else.
func seconds(text string) time.Duration {
	d, _ := time.ParseDuration(strings.Replace(strings.Replace(text, ":", "h", 1), ":", "m", 1) + "s")
	return max(d, 0)
}
