package browsertest

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

// liveDevices stands in for a MIDI controller, and keeps the streams that the page is given.
const liveDevices = `(() => {
	window.controller = {name: "Test pad", state: "connected", async close() { this.closed = true }};
	navigator.requestMIDIAccess = async () => ({inputs: new Map([["1", controller]])});
	window.streams = [];
	const real = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
	navigator.mediaDevices.getUserMedia = async (wanted) => {
		if (window.refusing) throw new DOMException("no", "NotAllowedError");
		return streams[streams.push(await real(wanted)) - 1];
	};
	return true;
})()`

// liveBeats returns a WAV with a thump every quarter of a second.
func liveBeats(b *tab) []byte {
	const rate = 22050
	samples := make([]int16, 20*rate)
	for i := range samples {
		t := math.Mod(float64(i)/rate+0.1, 0.25)
		samples[i] = int16(20000 * math.Sin(2*math.Pi*90*t) * math.Exp(-30*t))
	}
	var file bytes.Buffer
	size := uint32(2 * len(samples))
	for _, field := range []any{[]byte("RIFF"), 36 + size, []byte("WAVEfmt "), []uint32{16, 1<<16 | 1, rate, 2 * rate, 16<<16 | 2}, []byte("data"), size, samples} {
		b.check(binary.Write(&file, binary.LittleEndian, field))
	}
	return file.Bytes()
}

func liveLogo(b *tab) []byte {
	img := image.NewRGBA(image.Rect(0, 0, 200, 150))
	for i := range 200 * 150 {
		x, y := i%200, i/200
		img.SetRGBA(x, y, color.RGBA{uint8(x), uint8(y), uint8(255 - min(255, 4*math.Hypot(float64(x-100), float64(y-75)))), 255})
	}
	var file bytes.Buffer
	b.check(png.Encode(&file, img))
	return file.Bytes()
}

// checkLiveStill holds the canvas to what the command draws. Alpha is rounded on the way to the file.
func (b *tab) checkLiveStill() {
	b.t.Helper()
	b.rest()
	file, err := os.Open(filepath.Join(b.typeCommand("live.png"), "live.png"))
	b.check(err)
	defer file.Close()
	want, err := png.Decode(file)
	b.check(err)
	got, lit := b.picture(), 0
	if got.Bounds() != want.Bounds() {
		b.t.Fatalf("the canvas is %v, and the still %v", got.Bounds(), want.Bounds())
	}
	for i := range got.Bounds().Dx() * got.Bounds().Dy() {
		x, y := i%got.Bounds().Dx(), i/got.Bounds().Dx()
		r1, g1, b1, _ := got.At(x, y).RGBA()
		r2, g2, b2, _ := want.At(x, y).RGBA()
		if max(max(r1, r2)-min(r1, r2), max(g1, g2)-min(g1, g2), max(b1, b2)-min(b1, b2)) > 2*257 {
			b.t.Fatalf("%s differs from the canvas at %d,%d", b.text("#command"), x, y)
		} else if r1+g1+b1 > 0 {
			lit++
		}
	}
	if lit == 0 {
		b.t.Error("the picture is black")
	}
}

func (b *tab) untilOnsets(n int) {
	b.t.Helper()
	b.until(`Number([...document.querySelectorAll("dt")].find(e => e.textContent === "Onsets")?.nextSibling.textContent) >= %s`, n)
}

func TestLive(t *testing.T) {
	bothForms(t, func(t *testing.T, b *tab) {
		b.visit("#live")
		b.until(`document.querySelectorAll(".cards img").length > 6`)
		b.shoot("live")
		b.set("size", "640x360")
		b.set("preset", "highway-on-cue")
		b.checkLiveStill()

		// A knob is learnt, and then it and the keys play a take.
		eval[bool](b, liveDevices)
		b.press("connect")
		b.set("learn", "gap")
		turn := func(to int) { eval[bool](b, `(controller.onmidimessage({data: [0xb0, 21, %s]}), true)`, to) }
		turn(0)
		b.reach(control("forget-cc21-1"))
		b.press("play")
		turn(127)
		b.until(`document.querySelector("#control-gap").value === "0.5"`)
		b.click("#full")
		b.until(`document.fullscreenElement && document.activeElement.matches("canvas")`)
		b.keys("pr ")
		b.rest()
		b.keys("f")
		b.until(`!document.fullscreenElement`)
		b.rest()
		_, cues := b.save(control("save-cues"))
		if text := string(cues); !strings.Contains(text, " gap 0.5\n") || !strings.Contains(text, " palette heat\n") || !strings.Contains(text, " reverse on\n") {
			t.Errorf("the cues are %s", text)
		}
		b.checkLiveStill()
		b.checkExport("live.toml")
		b.checkLink()
		b.press("forget-cc21-1")

		// A picture, and a sound.
		b.hand("clip", "not a clip.png", []byte("words"))
		if problem := b.text("#control-clip-problem"); !strings.Contains(problem, "no picture or video") {
			t.Errorf("a bad clip gets %q", problem)
		}
		b.hand("clip", "logo.png", liveLogo(b))
		b.hand("preset-file", "mine.toml", []byte("speed = 50\naudio-burst = 200\naudio-reverse = true\n"))
		b.hand("sound", "beats.wav", liveBeats(b))
		b.press("play")
		b.untilOnsets(3)
		b.press("play")
		b.checkLiveStill()
	})
}

func TestLiveKeepsATakeAndItsMedia(t *testing.T) {
	bothForms(t, func(t *testing.T, b *tab) {
		b.visit("#live?preset=flick-on-the-beat&size=640x360&midi=cc21.1:gap")
		b.hand("clip", "logo.png", liveLogo(b))
		b.hand("sound", "beats.wav", liveBeats(b))
		settle := func() {
			t.Helper()
			b.heard()
			b.until(`document.querySelector("#command").textContent.includes("--clip clip.png --audio sound.wav")`)
			b.rest()
		}
		settle()
		b.press("play")
		b.untilOnsets(2)
		b.keys("p")
		b.untilOnsets(4)
		b.press("play")
		settle()
		picture, moment := b.picture(), b.fact("Take")
		wantTake := func(after string) {
			t.Helper()
			if settle(); b.fact("Take") != moment || !samePicture(picture, b.picture()) {
				t.Errorf("after %s, the take is at %s and not %s, or looks otherwise", after, b.fact("Take"), moment)
			}
		}

		b.set("size", "1080x1080")
		if settle(); b.fact("Take") != moment || !strings.Contains(b.text("#command"), "--cues") {
			t.Errorf("a new size left %s at %s", b.text("#command"), b.fact("Take"))
		}
		b.click("#undo")
		wantTake("a size")
		b.press("no-clip")
		b.shoot("live-notice")
		b.click("#undo")
		wantTake("removing the clip")
		b.tap(`nav a[href="#shape"]`)
		b.until(`document.querySelector("#control-volume")`)
		b.tap(`nav a[href="#live"]`)
		b.until(`document.querySelector("#control-forget-cc21-1")`)
		wantTake("another room")
		b.hand("sound", "other.wav", liveBeats(b)[:40_000])
		settle()
		b.reload()
		settle()
		b.click("#undo")
		wantTake("another sound, and a reload")
		b.checkLiveStill()
	})
}

func TestLiveDevices(t *testing.T) {
	bothForms(t, func(t *testing.T, b *tab) {
		b.visit("#live?preset=flick-on-the-beat&size=640x360")
		eval[bool](b, liveDevices)
		eval[bool](b, `(navigator.requestMIDIAccess = undefined, window.refusing = true)`)
		b.press("connect")
		b.press("camera")
		b.until(`/does not offer MIDI/.test(document.body.textContent) && /not allowed to use the camera/.test(document.body.textContent)`)

		eval[bool](b, `window.refusing = false`)
		b.press("camera")
		b.until(`document.querySelector("#control-camera").matches(":disabled")`)
		b.press("microphone")
		b.press("play")
		// The fake microphone beeps, and the first beep after that becomes a cue.
		b.until(`document.querySelector("#command").textContent.includes("--cues take.cues --clip clip.png")`)
		b.until(`document.querySelector("#meter .onsets").getAttribute("d")`)
		b.press("play")
		b.until(`streams.length === 2 && streams.every(s => s.active)`)
		b.follow("#live?preset=none&size=640x360")
		b.until(`streams.every(s => !s.active)`)
		b.rest()

		// A film is handed to the command if there is ffmpeg to read it.
		needs.Program(t, "ffmpeg")
		film, err := exec.Command("ffmpeg", "-f", "lavfi", "-i", "testsrc=s=160x90:d=2:r=10", "-c:v", "libvpx", "-f", "webm", "-").Output()
		b.check(err)
		b.hand("clip", "film.webm", film)
		b.set("mix", "0")
		b.rest()
		first := b.picture()
		b.press("play")
		b.until(`[...document.querySelectorAll("dd")].some(e => /^0:0[1-9]|^0:[1-5]/.test(e.textContent))`)
		if samePicture(first, b.picture()) {
			t.Error("the film stands still")
		}
		b.press("play")
		if want := map[bool]string{false: "clip.webm", true: "clip.png"}[b.static]; !strings.Contains(b.text("#command"), want) {
			t.Errorf("the command is %s", b.text("#command"))
		}
		b.export("live.jpg")
	})
}
