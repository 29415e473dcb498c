//go:build !js

package cli

import (
	"net"
	"strings"
	"testing"
)

func TestStudioMovesOnFromATakenPort(t *testing.T) {
	const host, anyFree = "127.0.0.1", 0
	first, err := listenOnFirst(host, []int{anyFree})
	if err != nil {
		t.Fatal(err)
	}
	defer first.Close()
	taken := first.Addr().(*net.TCPAddr).Port
	if _, err := listenOnFirst(host, []int{taken}); err == nil || !strings.Contains(err.Error(), first.Addr().String()) {
		t.Errorf("with no other port to try, the error is %v", err)
	}
	second, err := listenOnFirst(host, []int{taken, anyFree})
	if err != nil {
		t.Fatal(err)
	}
	defer second.Close()
	if at := second.Addr().(*net.TCPAddr); at.Port == taken || !at.IP.IsLoopback() {
		t.Errorf("the second studio is at %v", at)
	}
}
