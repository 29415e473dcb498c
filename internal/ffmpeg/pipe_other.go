//go:build !linux

package ffmpeg

import "io"

// Send writes a frame to the pipe of an ffmpeg. The caller may change the frame afterwards.
func Send(pipe io.Writer, frame []byte) error {
	_, err := pipe.Write(frame)
	return err
}
