package cavetool

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/cave"
	"github.com/formic-lab/formic/level/maze/mask"
	"github.com/formic-lab/formic/output"
)

// parseSpawns reads a list of NAME:COUNT, with commas between.
func parseSpawns(text string) (spawns []cave.Spawn, err error) {
	for part := range strings.SplitSeq(text, ",") {
		name, number, _ := strings.Cut(part, ":")
		count, err := parse.Count(1, cave.MaxThings)(strings.TrimSpace(number))
		if err != nil {
			return nil, fmt.Errorf("write NAME:COUNT, as in goblin:12, with from 1 to %s things in all",
				words.Number(cave.MaxThings))
		}
		spawns = append(spawns, cave.Spawn{Name: strings.TrimSpace(name), Count: int(count)})
	}
	return spawns, cave.CheckSpawns(spawns)
}

// ParsePlace reads the X,Y of a room.
func ParsePlace(text string) (*image.Point, error) {
	left, top, _ := strings.Cut(text, ",")
	x, badX := parse.Int(-1e9, 1e9)(strings.TrimSpace(left))
	y, badY := parse.Int(-1e9, 1e9)(strings.TrimSpace(top))
	if badX != nil || badY != nil {
		return nil, errors.New("write a room's place as X,Y, each a whole number of tiles within ±1e9")
	}
	return &image.Point{X: x, Y: y}, nil
}

// A prefabFile is a value of --prefab.
type prefabFile struct {
	path string
	at   *image.Point
}

// parsePrefab reads FILE or FILE@X,Y. An @ that has an extension or a folder after it is part of the name.
func parsePrefab(text string) (f prefabFile, err error) {
	if i := strings.LastIndex(text, "@"); i >= 0 && !strings.ContainsAny(text[i:], `./\`) {
		if f.at, err = ParsePlace(text[i+1:]); err != nil {
			return f, err
		}
		text = text[:i]
	}
	f.path, err = parse.Path(text)
	return f, err
}

// RoomName returns what a level calls the room of a file.
func RoomName(path string) string {
	return words.OneLine(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
}

// table adds to the shared settings those that name files, and lets --spawn be repeated.
func (c *command) table() setting.Table {
	table := c.Table()
	spawn, size := table.Find("spawn"), table.Find("size")
	setSpawn, setSize := spawn.Set, size.Set
	spawn.Repeated = true
	spawn.Set = func(text string) error {
		if c.Spawn != "" {
			text = c.Spawn + "," + text
		}
		return setSpawn(text)
	}
	size.Set = func(text string) error {
		sides, _ := parse.Size(strings.TrimSpace(text)) // setSize says what is wrong
		c.bothSides = len(sides) > 1
		return setSize(text)
	}
	prefab := setting.Type[prefabFile]{Form: setting.Path().As("FILE[@X,Y]").Form, Parse: parsePrefab}
	return append(table,
		setting.List(&c.prefabs, "prefab", prefab, "set in a room drawn in # and ., at X,Y or by the seed (repeatable)"),
		setting.Of(&c.mask, "mask", setting.Path(), "make it in the dark part of a picture: PNG, NetPBM, RLE or text"))
}

// readContents gives the options their rooms and their mask. Unless both sides were given, the mask sets the shorter.
func (c *command) readContents(files *output.Plan) error {
	o := &c.options
	for _, f := range c.prefabs {
		p, err := output.Read(files, f.path, cave.ReadPrefab)
		if err != nil {
			return err
		}
		p.Name, p.At = RoomName(f.path), f.at
		o.Prefabs = append(o.Prefabs, p)
	}
	if c.mask == "" {
		return nil
	}
	file, err := files.Open(c.mask)
	if err != nil {
		return err
	}
	shape, err := mask.Read(file, c.mask, 8192)
	if err != nil {
		return err
	}
	if !c.bothSides {
		o.Width, o.Height = shape.Size(o.Width)
	}
	o.Mask = shape.OverGrid(o.Width, o.Height)
	return nil
}

// describeContents returns a line for a cave's rooms, and one for its things with their letters in text.
func describeContents(m *level.Map) (text string) {
	var rooms, things []string
	for _, r := range m.Rooms {
		rooms = append(rooms, fmt.Sprintf("%s at %d,%d", r.Name, r.X, r.Y))
	}
	for i, letter := range m.Letters() {
		things = append(things, fmt.Sprintf("%s %s (%c)", words.Number(len(m.Things[i].Places)), m.Things[i].Name, letter))
	}
	if rooms != nil {
		text = "Rooms: " + strings.Join(rooms, "; ") + ".\n"
	}
	if things != nil {
		text += "Things: " + strings.Join(things, ", ") + ".\n"
	}
	return text
}
