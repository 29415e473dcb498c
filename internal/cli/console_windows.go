package cli

import (
	"os"

	"golang.org/x/sys/windows"
)

// The classic console prints the escapes of thumbnails as text unless it is asked not to.
func init() {
	var mode uint32
	if console := windows.Handle(os.Stdout.Fd()); windows.GetConsoleMode(console, &mode) == nil {
		_ = windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
	}
}
