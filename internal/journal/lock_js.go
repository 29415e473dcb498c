package journal

import "os"

// In a browser each run has files of its own.
func lock(*os.File) error { return nil }
