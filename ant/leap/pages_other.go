//go:build !linux || purego

package leap

func preferHugePages([]entry) {}
