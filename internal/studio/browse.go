package studio

import (
	"os/exec"
	"runtime"
)

// Browse shows an address in the person's browser, if it can. It may not return until the browser ends.
func Browse(url string) {
	cmd := exec.Command("xdg-open", url)
	switch runtime.GOOS {
	case "windows":
		cmd = exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	case "darwin":
		cmd = exec.Command("open", url)
	}
	detach(cmd) // a browser that this starts must outlive Ctrl-C
	_ = cmd.Run()
}
