package studio

import (
	"github.com/formic-lab/formic/internal/studio/antroom"
	"github.com/formic-lab/formic/internal/studio/colonyroom"
	"github.com/formic-lab/formic/internal/studio/levelroom"
	"github.com/formic-lab/formic/internal/studio/liveroom"
	"github.com/formic-lab/formic/internal/studio/musicroom"
	"github.com/formic-lab/formic/internal/studio/shaperoom"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// rooms are known by the names that addresses use.
var rooms = map[string]func(stage.Host) stage.Room{
	"ants":   antroom.New,
	"live":   liveroom.New,
	"colony": colonyroom.New,
	"levels": levelroom.New,
	"shape":  shaperoom.New,
	"music":  musicroom.New,
}
