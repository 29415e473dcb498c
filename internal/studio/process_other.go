//go:build !unix

package studio

import (
	"os/exec"
	"strconv"
)

// cancelWithChildren makes the end of a command's context end its ffmpeg too.
func cancelWithChildren(cmd *exec.Cmd) {
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
}

// detach has nothing to do where a browser never shares its starter's terminal.
func detach(*exec.Cmd) {}
