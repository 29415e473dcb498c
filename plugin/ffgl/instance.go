//go:build plugin

package ffgl

import (
	"image"
	"math"
	"sync"
	"unsafe"

	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/plugin/ffgl/gpu"
	"github.com/formic-lab/formic/plugin/host"
)

// An instance is one use of a plugin. Hosts set parameters on one thread while they
// draw on another, hence the lock.
type instance struct {
	mu     sync.Mutex
	closed bool

	panel    panel
	texts    []heldText // by parameter
	clock    clock
	beat     beatInfo
	spectrum [bands]float32

	size     viewport
	canvas   gpu.Canvas
	readClip func() image.Image
}

func newInstance(v live.Variant, size viewport) *instance {
	in := &instance{panel: newPanel(v), size: size}
	in.texts, in.readClip = make([]heldText, len(in.panel.params)), in.canvas.ReadClip
	return in
}

// answer does what the host asks of an instance, and reports whether it could.
func (in *instance) answer(code uint32, arg Mixed) (result Mixed, ok bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.closed {
		return 0, false
	}
	switch code {
	case connect, disconnect, setSampleRate:
		return success, true
	case deinstantiate:
		in.close()
		return success, true
	case getInputStatus:
		return 1, in.over() && arg.number() == 0
	case getValue, getDisplay:
		return in.read(code, arg.number())
	}
	return success, pointer[byte](arg) != nil && in.take(code, arg)
}

// take answers the calls whose argument is a pointer.
func (in *instance) take(code uint32, arg Mixed) bool {
	switch code {
	case process:
		return in.draw(pointer[frameInfo](arg))
	case setValue:
		return in.write(*pointer[paramValue](arg))
	case setTime:
		return in.clock.set(*pointer[float64](arg))
	case setBeat:
		in.beat = *pointer[beatInfo](arg)
	case setHost:
		in.clock.meet(string(textAt(pointer[hostInfo](arg).name)))
	case resize:
		in.size = *pointer[viewport](arg)
	case setElementValue:
		e := pointer[elementValue](arg)
		if p := paramAt(in.panel.params, e.param); p == nil || p.role != isAudio || e.index >= bands {
			return false
		}
		in.spectrum[e.index] = math.Float32frombits(e.value.number())
	case getEvents:
		list := pointer[eventList](arg)
		var events []event
		if first := pointer[event](list.events); first != nil {
			events = unsafe.Slice(first, min(list.count, uint32(len(in.panel.params))))
		}
		list.count = in.panel.tell(events)
	default:
		return false
	}
	return true
}

func (in *instance) over() bool { return in.panel.instrument.Settings.Variant() == live.Over }

func (in *instance) read(code, index uint32) (Mixed, bool) {
	p := paramAt(in.panel.params, index)
	if p == nil {
		return 0, false
	}
	// A host may read each value in turn, and answer it, in the middle of an echo.
	if code == getDisplay || index == presetIndex || in.panel.knobs[index].doubted {
		in.panel.judge()
	}
	if code == getValue {
		in.panel.told(index)
	}
	switch {
	case p.Kind == live.Text:
		return in.texts[index].hold(in.panel.text(index)), true
	case code == getDisplay:
		return in.texts[index].hold(p.display(p.Clamp(in.panel.value(index)))), true
	}
	return Mixed(math.Float32bits(in.panel.knobs[index].place)), true
}

func (in *instance) write(v paramValue) bool {
	number := math.Float32frombits(v.value.number())
	switch p := paramAt(in.panel.params, v.param); {
	case p == nil:
		return false
	case p.Kind == live.Text:
		in.panel.setText(v.param, textAt(v.value))
	case p.Kind != live.Button:
		in.panel.set(v.param, number)
	case number == 0 || math.IsNaN(float64(number)):
	case p.role == isManual:
		openManual()
	default:
		in.panel.instrument.Press(p.ID)
	}
	return true
}

func (in *instance) draw(info *frameInfo) bool {
	in.panel.settle()
	var clip texture
	if in.over() && info.inputs > 0 {
		if first := pointer[Mixed](info.textures); first != nil && pointer[texture](*first) != nil {
			clip = *pointer[texture](*first)
		}
	}
	if err := in.canvas.Begin(); err != nil {
		host.Logf("FFGL: %v", err)
		return false
	}
	defer in.canvas.End()
	// Hosts set GL's viewport for each frame, but do not all say when they resize.
	at := in.canvas.Viewport()
	if at.Empty() {
		at = image.Rect(0, 0, int(in.size.width), int(in.size.height))
	}
	if at.Empty() || max(at.Dx(), at.Dy()) > live.MaxSide {
		return false
	}
	frame := live.Frame{
		Seconds: in.clock.frame(), Width: at.Dx(), Height: at.Dy(), Spectrum: in.spectrum[:],
		Tempo: float64(in.beat.tempo), BarPhase: float64(in.beat.barPhase),
	}
	if in.canvas.UseClip(clip.handle, clip.width, clip.height) {
		frame.Clip = in.readClip
	}
	instrument := in.panel.instrument
	instrument.Advance(frame)
	err := in.canvas.Draw(&instrument.Settings, instrument.Field(), at)
	if err != nil {
		host.Logf("FFGL: %v", err)
	}
	return err == nil
}

func (in *instance) close() {
	in.closed = true
	in.canvas.Close()
	for i := range in.texts {
		in.texts[i].release()
	}
}
