//go:build plugin

package frei0r_test

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/plugin/frei0r"
	"github.com/formic-lab/formic/plugin/plugintest"
)

func property(name, value string) string {
	var text strings.Builder
	_ = xml.EscapeText(&text, []byte(value))
	return fmt.Sprintf("<property name=%q>%s</property>", name, &text)
}

// melt renders a timeline at 25 frames a second, cut from those frames of one producer.
// That is in a tractor, as in Kdenlive: a bare source gets the timeline's time.
func melt(t *testing.T, producer string, frames ...int) []byte {
	t.Helper()
	project := fmt.Sprintf(`<mlt><profile description="test" width="%d" height="%d" progressive="1" frame_rate_num="25" frame_rate_den="1"
		sample_aspect_num="1" sample_aspect_den="1" display_aspect_num="16" display_aspect_den="9"/>
		<producer id="p" in="0" out="9999">%s</producer>
		<tractor id="clip"><track producer="p"/></tractor><playlist>`, width, height, property("length", "10000")+producer)
	for _, frame := range frames {
		project += fmt.Sprintf(`<entry producer="clip" in="%d" out="%[1]d"/>`, frame)
	}
	return render(t, save(t, "project.mlt", []byte(project+"</playlist></mlt>")))
}

// render returns the frames of an MLT project.
//
// MLT 7.12 starts its encoder's thread before it marks the encoder as running. If that
// thread is the quicker, it writes no frame, and melt may then wait for it for ever. So the
// output is a named pipe, which holds the thread back until melt has answered a key.
func render(t *testing.T, project string) []byte {
	t.Helper()
	output := filepath.Join(t.TempDir(), "frames")
	must(t, exec.Command(needs.Program(t, "mkfifo"), output).Run())
	// With -getc, melt takes keys from its input, and quits at the end of that.
	cmd := exec.CommandContext(t.Context(), needs.Program(t, "melt"), "-silent", "-getc", project,
		"-consumer", "avformat:"+output,
		"f=rawvideo", "vcodec=rawvideo", "pix_fmt=rgba", "mlt_image_format=rgba", "an=1")
	checkLog := withPlugins(t, cmd)
	keys, err := cmd.StdinPipe()
	must(t, err)
	stderr, err := cmd.StderrPipe()
	must(t, err)
	must(t, cmd.Start())
	_, err = io.WriteString(keys, "d") // lists where the clips start
	lines := bufio.NewReader(stderr)
	var said string
	for err == nil && !strings.HasSuffix(said, "\n0: 0\n") {
		var line string
		line, err = lines.ReadString('\n')
		said += line
	}
	if err != nil {
		t.Fatalf("melt did not start: %v\n%s", cmd.Wait(), said)
	}
	frames, err := os.ReadFile(output)
	must(t, err)
	must(t, keys.Close())
	rest, _ := io.ReadAll(lines)
	said += string(rest)
	err = cmd.Wait()
	if err != nil || strings.Contains(said, "Formic") {
		t.Fatalf("%v\n%s", err, said)
	}
	checkLog()
	return frames
}

func TestMeltSource(t *testing.T) {
	s := settings(t, live.Source, "ants", "2", "palette", "heat")
	// The first time is 40, which in ffmpeg would be 40 milliseconds.
	got := melt(t, property("mlt_service", "frei0r.formic")+property("Settings", "ants 2")+property("Palette", "Heat"), 1000, 1, 500, 0)
	checkFrames(t, got, atRound(s, 24000, nil, nil), atRound(s, 24, nil, nil), atRound(s, 12000, nil, nil), atRound(s, 0, nil, nil))
}

func overClip(t *testing.T, properties string) string {
	return property("mlt_service", "pixbuf") + property("resource", save(t, "clip.png", encodePNG(t, picture(0, false)))) +
		"<filter>" + property("mlt_service", "frei0r.formic_over") + properties + "</filter>"
}

func TestMeltOver(t *testing.T) {
	s, clip, still := live.Defaults(live.Over), picture(0, false), picture(4, false)
	checkFrames(t, melt(t, overClip(t, ""), 50, 1), atRound(s, 6000, clip, clip), atRound(s, 120, clip, clip))
	// Mix has keyframes, and falls to 0 at frame 100.
	got := melt(t, overClip(t, property("Still", save(t, "still.png", encodePNG(t, still)))+property("Mix", "0=1;99=1;100=0")), 75, 100, 25)
	checkFrames(t, got, atRound(s, 9000, still, clip), clip.Pix, atRound(s, 3000, still, clip))
}

// Kdenlive gives MLT each default of the XML, and that must leave the picture as it is.
func TestKdenliveXML(t *testing.T) {
	clip := picture(0, false)
	for v, file := range map[live.Variant]string{live.Source: "generators/formic.xml", live.Over: "effects/formic_over.xml"} {
		var asset struct {
			Tag        string `xml:"tag,attr"`
			Parameters []struct {
				Name    string  `xml:"name,attr"`
				Default string  `xml:"default,attr"`
				Min     float64 `xml:"min,attr"`
				Max     float64 `xml:"max,attr"`
				Factor  float64 `xml:"factor,attr"`
			} `xml:"parameter"`
		}
		text, err := os.ReadFile(filepath.Join(plugintest.Dir(t), "frei0r", "kdenlive", file))
		if err == nil {
			err = xml.Unmarshal(text, &asset)
		}
		if err != nil {
			t.Fatal(err)
		}
		properties := property("mlt_service", asset.Tag)
		for _, p := range asset.Parameters {
			properties += property(p.Name, p.Default)
			if place, _ := strconv.ParseFloat(p.Default, 64); place*p.Factor < p.Min || p.Max > p.Factor {
				t.Errorf("%s: the slider for %+v does not fit it", file, p)
			}
		}
		for _, p := range frei0r.Params(v) {
			if p.Role != frei0r.TimeUnit && !strings.Contains(properties, strconv.Quote(p.Name)) {
				t.Errorf("%s lacks %s", file, p.Name)
			}
		}
		if v == live.Source {
			checkFrames(t, melt(t, properties, 1000), atRound(live.Defaults(v), 24000, nil, nil))
		} else {
			checkFrames(t, melt(t, overClip(t, properties), 1000), atRound(live.Defaults(v), 120000, clip, clip))
		}
	}
}
