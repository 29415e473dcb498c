package levelroom

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/cavetool"
	"github.com/formic-lab/formic/level/cave"
)

const mostPrefabs = 16

type prefabFile struct {
	kit.Handed
	cave.Prefab
}

// place returns its X,Y, or "" if the seed picks that.
func (f *prefabFile) place() string {
	if f.At == nil {
		return ""
	}
	return fmt.Sprintf("%d,%d", f.At.X, f.At.Y)
}

// prefabs are a cave's hand-made rooms, and then nil. No file changes, so that two plans can be compared.
type prefabs [mostPrefabs]*prefabFile

func (p *prefabs) files() []*prefabFile {
	if end := slices.Index(p[:], nil); end >= 0 {
		return p[:end]
	}
	return p[:]
}

func (p *prefabs) add(from *stage.Handed) error {
	n := len(p.files())
	if n == mostPrefabs {
		return fmt.Errorf("the studio takes up to %d rooms: remove one, or use the command line", mostPrefabs)
	}
	file, err := kit.Hand(from, p.nameFor(from), ".txt")
	if err != nil {
		return err
	}
	room, err := cave.ReadPrefab(bytes.NewReader(from.Data))
	if err != nil {
		return fmt.Errorf("%s: %w", file.Title, err)
	}
	room.Name = cavetool.RoomName(file.Input.Name)
	p[n] = &prefabFile{file, room}
	return nil
}

// nameFor returns the nearest thing to a file's own name that is safe, and that no other file of a command has.
func (p *prefabs) nameFor(from *stage.Handed) string {
	parts := strings.FieldsFunc(cavetool.RoomName(from.Title), func(c rune) bool {
		return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_", c)
	})
	name := strings.TrimLeft(strings.Join(parts, "_"), "-")
	name = cmp.Or(name[:min(len(name), 60)], "room")
	taken := append([]string{"cave", "cave-solved", "chunk", "mask"}, maskNames...)
	for _, f := range p.files() {
		if f.ID == from.ID {
			return f.Name
		}
		taken = append(taken, strings.ToLower(f.Name))
	}
	for slices.Contains(taken, strings.ToLower(name)) {
		name += "_"
	}
	return name
}

func (p *prefabs) move(i int, place string) (err error) {
	moved := *p[i]
	moved.At = nil
	if place != "" {
		moved.At, err = cavetool.ParsePlace(place)
	}
	if err == nil {
		p[i] = &moved
	}
	return err
}

// settings has the document's list, in which any place follows its file's ID, and the control of each place.
func (p *prefabs) settings(host stage.Host) setting.Table {
	var list []string
	var table setting.Table
	for i, f := range p.files() {
		list = append(list, strings.TrimSpace(f.ID+" "+f.place()))
		table = append(table, kit.Unlinked(fmt.Sprint("place-", i+1), func(text string) error { return p.move(i, text) }))
	}
	return append(table, stage.Linked("prefabs", true, strings.Join(list, " "), func(text string) error {
		return p.read(host, text)
	}))
}

func (p *prefabs) read(host stage.Host, list string) error {
	var all prefabs
	for word := range strings.FieldsSeq(list) {
		files, err := stage.Files(host, word)
		if n := len(all.files()); n > 0 && strings.Contains(word, ",") {
			err = all.move(n-1, word)
		} else if err == nil {
			err = all.add(files[0])
		}
		if err != nil {
			return err
		}
	}
	*p = all
	return nil
}

// act adds or removes a room, if that is what is asked.
func (p *prefabs) act(a stage.Action) error {
	if a.Kind == stage.Open && a.Name == "prefab" {
		return p.add(a.File)
	}
	for i := range p.files() {
		if a.Kind == stage.Press && a.Name == fmt.Sprint("remove-", i+1) {
			*p = prefabs(append(slices.Delete(slices.Clone(p[:]), i, i+1), nil))
		}
	}
	return nil
}

func (p *prefabs) controls() []stage.Control {
	controls := []stage.Control{stage.NewFile("prefab", "Add a room", "", ".txt").
		Hinted("Text of # for wall and . for floor, with gaps for doors. It is not in the link.")}
	for i, f := range p.files() {
		controls = append(controls,
			stage.NewText(fmt.Sprint("place-", i+1), f.Name+" at", f.place(), "Any X,Y").Halved(),
			stage.NewButton(fmt.Sprint("remove-", i+1), "Remove "+f.Name, "", "").Halved())
	}
	return controls
}

func (p *prefabs) addTo(c *stage.Command) {
	for _, f := range p.files() {
		c.Add("--prefab", strings.TrimSuffix(f.Input.Name+"@"+f.place(), "@"))
		if !slices.ContainsFunc(c.Inputs, func(in stage.Input) bool { return in.Name == f.Input.Name }) {
			c.Inputs = append(c.Inputs, f.Input)
		}
	}
}
