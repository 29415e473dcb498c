package video

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"regexp"
	"strings"
	"time"

	"github.com/formic-lab/formic/internal/ffmpeg"
)

// A report is what ffprobe says of a file.
type report struct {
	Streams []streamReport
	Format  struct {
		Name     string `json:"format_name"`
		Duration string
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
	SideData      []struct{ Rotation float64 } `json:"side_data_list"`
	Tags          struct {
		AlphaMode string `json:"alpha_mode"`
		Duration  string // Matroska's, as 00:01:02.500
	}
}

var (
	pixelsWithAlpha = regexp.MustCompile(`^(yuva|ya|gbrap|pal8|argb|abgr|rgba|bgra|ayuv|vuya)`)
	stillFormat     = regexp.MustCompile(`^image2|_pipe$`)
	// alphaDecoders read WebM's alpha, which ffmpeg's own decoders drop.
	alphaDecoders = map[string]string{"vp8": "libvpx", "vp9": "libvpx-vp9"}
)

func (c *Clip) probe() error {
	out, err := ffmpeg.Start("ffprobe", append(ffmpeg.Input(c.path), "-select_streams", "V:0", "-show_streams", "-show_format", "-of", "json")...)
	if errors.Is(err, ffmpeg.ErrMissing) {
		return fmt.Errorf("%w, or give a PNG or JPEG, which needs nothing", err)
	} else if err != nil {
		return err
	}
	defer out.Close()
	var r report
	text, err := io.ReadAll(out)
	if err == nil {
		err = json.Unmarshal(text, &r)
	}
	if err != nil {
		return fmt.Errorf("%w: give a picture or a film", err)
	} else if len(r.Streams) == 0 || min(r.Streams[0].Width, r.Streams[0].Height) < 1 {
		return errors.New("it shows nothing: give a picture or a film")
	}
	s := r.Streams[0]
	c.Size, c.Alpha = s.size(), pixelsWithAlpha.MatchString(s.Pixels)
	if decoder := alphaDecoders[s.Codec]; decoder != "" && s.Tags.AlphaMode == "1" {
		c.Alpha, c.decoder = true, []string{"-c:v", decoder}
	}
	if !stillFormat.MatchString(r.Format.Name) {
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

// rate prefers the base rate, unless it is only the tick of an uneven film's clock,
// or counts an interlaced film's fields.
func (s streamReport) rate() Rate {
	base, baseErr := ParseRate(s.BaseRate)
	average, averageErr := ParseRate(s.AverageRate)
	if averageErr == nil && (baseErr != nil || base.FPS() > 1.5*average.FPS()) {
		return average
	}
	return cmp.Or(base, Rate{DefaultFPS, 1})
}

// seconds reads 62.5 or 00:01:02.5, and returns 0 for anything else.
func seconds(text string) time.Duration {
	d, _ := time.ParseDuration(strings.Replace(strings.Replace(text, ":", "h", 1), ":", "m", 1) + "s")
	return max(d, 0)
}
