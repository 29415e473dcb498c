package ffmpeg

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// pipeSize is large enough that the two ends seldom take turns, and a small part of a frame.
const pipeSize = 256 << 10

// Send writes a frame to the pipe of an ffmpeg. The caller may change the frame afterwards.
//
// Most of it is lent to the pipe, not copied. Only the end is copied, and that is enough to fill the pipe, so
// by the time that it is all in, ffmpeg has read what was lent.
func Send(pipe io.Writer, frame []byte) error {
	if file, ok := pipe.(*os.File); ok && len(frame) > pipeSize {
		fd := file.Fd() // which makes it block
		size, err := unix.FcntlInt(fd, unix.F_SETPIPE_SZ, pipeSize)
		for err == nil && len(frame) > size {
			lent := []unix.Iovec{{Base: &frame[0]}}
			lent[0].SetLen(len(frame) - size)
			var n int
			n, err = unix.Vmsplice(int(fd), lent, 0) // if it fails, copying takes over
			frame = frame[max(n, 0):]
		}
	}
	_, err := pipe.Write(frame)
	return err
}
