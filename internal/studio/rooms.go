package studio

import (
	"fmt"

	"github.com/formic-lab/formic/internal/studio/antroom"
	"github.com/formic-lab/formic/internal/studio/colonyroom"
	"github.com/formic-lab/formic/internal/studio/levelroom"
	"github.com/formic-lab/formic/internal/studio/liferoom"
	"github.com/formic-lab/formic/internal/studio/liveroom"
	"github.com/formic-lab/formic/internal/studio/modules"
	"github.com/formic-lab/formic/internal/studio/musicroom"
	"github.com/formic-lab/formic/internal/studio/shaperoom"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// A room's name is that of its address, its title, its icon, its entry point in wasm, and any script in page/rooms.
type room struct {
	name string
	open func(stage.Host) stage.Room
}

// rooms is the one list of them, in the page's order.
var rooms = []room{
	{"ants", antroom.New},
	{"live", liveroom.New},
	{"colony", colonyroom.New},
	{"life", liferoom.New},
	{"levels", levelroom.New},
	{"shape", shaperoom.New},
	{"music", musicroom.New},
}

// Modules returns the names of the static site's WebAssembly modules: the rooms, and the command line,
// which is in parts so that a first export downloads less.
func Modules() (names []string) {
	for _, r := range rooms {
		names = append(names, r.name)
	}
	return append(names, "ant-commands", "maker-commands")
}

// listRooms tells the page which rooms there are.
func listRooms(page modules.Files) {
	var list string
	for _, r := range rooms {
		list += fmt.Sprintf("{ name: %q, hasScript: %t }, ", r.name, page["rooms/"+r.name+".js"] != nil)
	}
	replace(page, "site.js", "rooms = []", "rooms = ["+list+"]")
}
