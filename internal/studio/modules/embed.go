//go:build embedwasm

package modules

import (
	"embed"
	"io/fs"
)

//go:embed built
var built embed.FS

func init() { embedded, _ = fs.Sub(built, "built") }
