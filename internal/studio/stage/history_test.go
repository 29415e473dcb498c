package stage

import (
	"errors"
	"strings"
	"testing"
)

// A pad is a room whose drawing goes if its size is under 10.
type pad struct {
	Room
	host                Host
	size, drawing, view string
	file                *Handed
}

func (p *pad) Order() []string { return []string{"size", "drawing", "file", "view"} }
func (p *pad) Panel() Panel    { return Panel{Bar: []Control{{Name: "size", Value: p.size}}} }

func (p *pad) Set(name, value string) error {
	switch name {
	case "size":
		p.size = value
		if len(value) < 2 {
			p.drawing = ""
		}
	case "drawing":
		p.drawing = value
	case "view":
		p.view = value
	case "file":
		files, err := Files(p.host, value)
		if err != nil {
			return err
		}
		p.file = files[0]
	default:
		return errors.New("no such")
	}
	return nil
}

func (p *pad) Act(a Action) error {
	if a.Kind == Open {
		p.file = a.File
	} else {
		p.drawing += "x"
	}
	return nil
}

func (p *pad) Settings() []Setting {
	var l List
	l.AddIf(p.size != "", "size", p.size)
	l.AddIf(p.drawing != "", "drawing", p.drawing)
	l.AddFiles("file", p.file)
	l.AddIf(p.view != "", "view", p.view)
	return l.Passing("view").Work("the drawing", "drawing")
}

type padDesk struct {
	Host
	history *History
	notice  string
}

func (d *padDesk) File(id string) *Handed { return d.history.File(id) }

func openPad(t *testing.T, saved []byte, files []*Handed, link List) (*History, *padDesk) {
	d := new(padDesk)
	d.history = NewHistory(func() Room { return &pad{host: d} }, func(text string) { d.notice = text })
	for _, file := range files {
		d.history.Keep(file.Title, file.Data)
	}
	if err := d.history.Start(saved, link); err != nil {
		t.Fatal(err)
	}
	return d.history, d
}

func wantPad(t *testing.T, h *History, err error, steps int, link string) {
	t.Helper()
	var got []string
	for _, s := range List(h.Settings()).Link() {
		got = append(got, s.Name+"="+s.Value)
	}
	if err != nil || h.Steps() != steps || strings.Join(got, " ") != link {
		t.Fatalf("after %d steps it is %v (%v), want %d and %s", h.Steps(), got, err, steps, link)
	}
}

func TestGesturesAreSteps(t *testing.T) {
	h, d := openPad(t, nil, nil, nil)
	wantPad(t, h, errors.Join(h.Act(Action{Kind: Down}), h.Act(Action{Kind: Drag}), h.Act(Action{Kind: Up})), 1, "drawing=xxx")
	wantPad(t, h, h.Set("view", "near"), 1, "drawing=xxx view=near")
	wantPad(t, h, errors.Join(h.Set("size", "20"), h.Slide("size", "5")), 2, "size=5 view=near")
	if d.notice != "That removed the drawing." {
		t.Errorf("the notice is %q", d.notice)
	}
	wantPad(t, h, h.Slide("size", "30"), 2, "size=30 drawing=xxx view=near")
	wantPad(t, h, h.Set("size", "30"), 2, "size=30 drawing=xxx view=near")
	wantPad(t, h, h.Reset(), 3, "")
	wantPad(t, h, errors.Join(h.Undo(), h.Undo(), h.Undo(), h.Undo()), 0, "")
	wantPad(t, h, errors.Join(h.Redo(), h.Redo()), 2, "size=30 drawing=xxx view=near")
}

func TestALinkIsAStepOnSavedWork(t *testing.T) {
	h, _ := openPad(t, nil, nil, nil)
	long := strings.Repeat("x", longValue)
	err := errors.Join(h.Set("drawing", long), h.Act(Action{Kind: Open, Value: "a.png", Data: []byte("data")}))
	wantPad(t, h, err, 2, "drawing="+long)
	saved, files := h.Save()
	h, d := openPad(t, saved, files, List{{Name: "drawing", Value: "y"}, {Name: "size", Value: "5"}})
	wantPad(t, h, nil, 3, "size=5 drawing=y")
	wantPad(t, h, h.Undo(), 2, "drawing="+long)
	if file := h.Room.(*pad).file; string(file.Data) != "data" || !strings.Contains(d.notice, "replaced your work") {
		t.Errorf("the file holds %q, and the notice is %q", file.Data, d.notice)
	}
	err = h.Start(nil, List{{Name: "a"}, {Name: "b"}})
	if err == nil || !strings.Contains(err.Error(), `"a"`) || !strings.Contains(err.Error(), `"b"`) {
		t.Errorf("two bad settings gave %v", err)
	}
}

func TestVersion1OfSavedWorkOpens(t *testing.T) {
	const saved = `{"version":1,"now":[{"name":"drawing","value":"file:40ceaf6ac6c26054893eab73ab0f52e4","long":true}],"undo":[[{"name":"size","value":"7"}]]}`
	h, _ := openPad(t, []byte(saved), []*Handed{{Data: []byte("xx")}}, nil)
	wantPad(t, h, nil, 1, "drawing=xx")
	wantPad(t, h, h.Undo(), 0, "size=7")
}
