package worker

import (
	"fmt"
	"os"
	"syscall/js"

	"github.com/formic-lab/formic/internal/studio/scratch"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// RunCommand runs the command that page/wasm/command.js was sent, and posts its file or its complaint.
func RunCommand(main func(args []string) (status int)) {
	job := js.Global().Get("job")
	args := each(job.Get("args"), js.Value.String)
	inputs := each(job.Get("inputs"), documentToGo)
	result, err := scratch.Run(args[0], inputs, func(folder string) error {
		if err := os.Chdir(folder); err != nil {
			return err
		}
		if status := main(args); status != 0 {
			return scratch.Complaint(js.Global().Call("standardError").String(), fmt.Errorf("exit status %d", status))
		}
		return nil
	})
	if err != nil {
		js.Global().Call("postMessage", err.Error())
		return
	}
	file := documentToJS(result)
	js.Global().Call("postMessage", file, []any{file.Get("data").Get("buffer")})
}

func each[T any](array js.Value, convert func(js.Value) T) []T {
	all := make([]T, array.Length())
	for i := range all {
		all[i] = convert(array.Index(i))
	}
	return all
}

func documentToJS(d stage.Document) js.Value {
	return js.ValueOf(map[string]any{"name": d.Name, "data": toJS(d.Data)})
}

func documentToGo(v js.Value) stage.Document {
	return stage.Document{Name: v.Get("name").String(), Data: toGo(v.Get("data"))}
}

var uint8Array = js.Global().Get("Uint8Array")

func toJS(data []byte) js.Value {
	array := uint8Array.New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

func toGo(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
