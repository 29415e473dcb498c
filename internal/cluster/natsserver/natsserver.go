// Package natsserver runs a real nats-server for tests and the bench: on loopback, with
// a port and a store of its own.
package natsserver

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A Server is one nats-server, which may be killed and started again.
type Server struct {
	URL   string
	Store string
	port  string
	args  []string
	cmd   *exec.Cmd
}

// Program returns the server's name, or its path where Debian keeps it off users' PATH.
func Program() string {
	if _, err := exec.LookPath("nats-server"); err != nil {
		return "/usr/sbin/nats-server"
	}
	return "nats-server"
}

// New returns a server, not yet started, with further arguments such as -js.
func New(dir string, args ...string) *Server {
	return &Server{Store: filepath.Join(dir, "store"), port: "-1", args: args}
}

// Start returns once the server is ready, on the port that it had before.
func (s *Server) Start() error {
	log, w, err := os.Pipe()
	if err != nil {
		return err
	}
	s.cmd = exec.Command(Program(), append([]string{"-a", "127.0.0.1", "-p", s.port, "-sd", s.Store}, s.args...)...)
	s.cmd.Stderr = w
	if err := errors.Join(s.cmd.Start(), w.Close()); err != nil {
		return err
	}
	var last string
	for lines := bufio.NewScanner(log); lines.Scan(); {
		last = lines.Text()
		if _, port, ok := strings.Cut(last, "client connections on 127.0.0.1:"); ok {
			s.port, s.URL = port, "nats://127.0.0.1:"+port
		} else if strings.HasSuffix(last, "Server is ready") {
			go func() {
				defer log.Close()
				_, _ = io.Copy(io.Discard, log)
			}()
			return nil
		}
	}
	return fmt.Errorf("nats-server ended with %q: %w", last, errors.Join(s.cmd.Wait(), log.Close()))
}

// Kill ends the server without warning.
func (s *Server) Kill() {
	if s.cmd.Process != nil && s.cmd.Process.Kill() == nil {
		_ = s.cmd.Wait()
	}
}

// Stop ends the server as Ctrl-C does, so that it tells the rest of its cluster.
func (s *Server) Stop() {
	if s.cmd.Process.Signal(os.Interrupt) != nil {
		s.Kill()
	}
	_ = s.cmd.Wait()
}
