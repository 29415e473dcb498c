//go:build unix

package studio

import (
	"os/exec"
	"syscall"
)

// cancelWithChildren makes the end of a command's context end its ffmpeg too.
func cancelWithChildren(cmd *exec.Cmd) {
	detach(cmd)
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}

// detach takes a command away from the terminal, into a process group of its own.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }
