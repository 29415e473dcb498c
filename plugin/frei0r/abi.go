//go:build plugin

package frei0r

// #include <stdlib.h>
// #include <string.h>
// #include "abi.h"
import "C"

import (
	"image"
	"sync"
	"unsafe"

	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/plugin/host"
)

// A description's strings are never freed, since hosts keep them.
type description struct {
	explanation *C.char
	params      []C.frei0r_param
}

var descriptions = sync.OnceValue(func() (all [2]description) {
	for _, v := range []live.Variant{live.Source, live.Over} {
		all[v].explanation = C.CString(host.Description(v) + ". " + host.About(v))
		for _, p := range Params(v) {
			info := C.frei0r_param{name: C.CString(p.Name), kind: C.FREI0R_DOUBLE, explanation: C.CString(p.Explanation())}
			if p.IsText() {
				info.kind = C.FREI0R_STRING
			} else if p.Kind == live.Switch {
				info.kind = C.FREI0R_BOOL
			}
			all[v].params = append(all[v].params, info)
		}
	}
	return all
})

// Describe completes the frei0r_plugin that the shim has begun.
func Describe(v live.Variant, info unsafe.Pointer) {
	d, plugin := descriptions()[v], (*C.frei0r_plugin)(info)
	plugin.major, plugin.minor, plugin.param_count, plugin.explanation = host.Major, host.Minor, C.int(len(d.params)), d.explanation
}

// DescribeParam fills in a frei0r_param, if there is one of that index.
func DescribeParam(v live.Variant, info unsafe.Pointer, index int) {
	if params := descriptions()[v].params; index >= 0 && index < len(params) {
		*(*C.frei0r_param)(info) = params[index]
	}
}

// A hosted is an instance as a host holds it.
type hosted struct {
	// The API allows one thread in an instance, but MLT's slices bring several.
	mu            sync.Mutex
	instance      *Instance // nil once it is destroyed
	width, height int
	frames        [2]image.RGBA
	lent          map[int]*C.char // each is valid until its parameter changes
}

var instances host.Handles[*hosted]

// Construct returns the handle of a new instance, or 0 for a size that cannot be drawn.
func Construct(v live.Variant, width, height int, caller string) uintptr {
	if min(width, height) < 1 || max(width, height) > live.MaxSide {
		host.Logf("frei0r: refused a size of %dx%d", width, height)
		return 0
	}
	host.Logf("frei0r: %s at %dx%d, for %s", v, width, height, caller)
	return instances.Add(&hosted{instance: New(v, caller), width: width, height: height, lent: map[int]*C.char{}})
}

// with calls f on the instance behind a handle, if there is one.
func with(handle uintptr, what string, f func(*hosted)) {
	h, ok := instances.Get(handle)
	if !ok {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.instance != nil && !host.Try(what, func() { f(h) }) {
		h.instance.Forget()
	}
}

// Destruct ends an instance.
func Destruct(handle uintptr) {
	with(handle, "f0r_destruct", func(h *hosted) {
		instances.Remove(handle)
		for _, text := range h.lent {
			C.free(unsafe.Pointer(text))
		}
		h.instance = nil
	})
}

// Set reads a parameter from a double or a string pointer.
func Set(handle uintptr, value unsafe.Pointer, index int) {
	with(handle, "f0r_set_param_value", func(h *hosted) {
		switch in := h.instance; {
		case value == nil || index < 0 || index >= len(in.params):
		case !in.params[index].IsText():
			in.SetPlace(index, *(*float64)(value))
		case in.SetText(index, view(*(**C.char)(value))):
			C.free(unsafe.Pointer(h.lent[index]))
			delete(h.lent, index)
		}
	})
}

// view returns a C string without copying it. MLT gives null for an empty one.
func view(text *C.char) string {
	if text == nil {
		return ""
	}
	return unsafe.String((*byte)(unsafe.Pointer(text)), C.strlen(text))
}

// Get writes a parameter to a double or a string pointer.
func Get(handle uintptr, value unsafe.Pointer, index int) {
	with(handle, "f0r_get_param_value", func(h *hosted) {
		switch in := h.instance; {
		case value == nil || index < 0 || index >= len(in.params):
		case !in.params[index].IsText():
			*(*float64)(value) = in.places[index]
		default:
			if h.lent[index] == nil {
				h.lent[index] = C.CString(in.texts[index])
			}
			// As a number, so that the collector does not look at what was there before.
			*(*uintptr)(value) = uintptr(unsafe.Pointer(h.lent[index]))
		}
	})
}

// Update draws a frame into out.
func Update(handle uintptr, time float64, in, out unsafe.Pointer) {
	with(handle, "f0r_update", func(h *hosted) {
		defer clear(h.frames[:]) // the memory is the host's
		if dst := h.frame(0, out); dst != nil {
			h.instance.Update(dst, time, h.frame(1, in))
		}
	})
}

// frame views a host's pixels, or returns nil, without allocating.
func (h *hosted) frame(i int, data unsafe.Pointer) *image.RGBA {
	img := host.Pixels(data, h.width, h.height, 4*h.width)
	if img == nil {
		return nil
	}
	h.frames[i] = *img
	return &h.frames[i]
}
