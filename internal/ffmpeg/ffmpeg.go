// Package ffmpeg runs ffmpeg and ffprobe, and words their failures.
package ffmpeg

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"

	"github.com/formic-lab/formic/internal/safefile"
)

// HowToInstall follows "install it" in a message.
const HowToInstall = "(apt install ffmpeg, brew install ffmpeg or winget install ffmpeg)"

// Command keeps the program out of reach of a terminal's Ctrl-C, so that an
// interrupted run can still finish its film. A confined run has no terminal, and is
// ended with its whole group.
func Command(program string, words *LastWords, arguments ...string) *exec.Cmd {
	cmd := exec.Command(program, arguments...)
	if safefile.ConfinedTo == "" {
		cmd.SysProcAttr = ownProcessGroup()
	}
	cmd.Stderr = words
	return cmd
}

// File stops a name from being read as an option or a protocol.
func File(path string) string { return "file:" + path }

// ErrMissing is wrapped by the error for a program that is not installed.
var ErrMissing = errors.New("which is not on the PATH: install it " + HowToInstall)

// ErrNoStream ends a [Stream] whose file lacks the sound or picture that was asked for.
var ErrNoStream = errors.New("it has no such stream")

// A Stream is what a running program prints. If the program fails, reading ends
// with its last words in place of [io.EOF].
type Stream struct {
	cmd   *exec.Cmd
	out   io.Reader
	words LastWords
	ended error
}

// Start runs ffmpeg or ffprobe quietly.
func Start(program string, arguments ...string) (s *Stream, err error) {
	s = new(Stream)
	s.cmd = Command(program, &s.words, append([]string{"-hide_banner", "-loglevel", "error"}, arguments...)...)
	if s.cmd.Err != nil {
		return nil, fmt.Errorf("it needs %s, %w", program, ErrMissing)
	}
	if s.out, err = s.cmd.StdoutPipe(); err != nil {
		return nil, err
	}
	if err := s.cmd.Start(); err != nil {
		return nil, fmt.Errorf("%s does not run (%w): reinstall it %s", program, err, HowToInstall)
	}
	return s, nil
}

func (s *Stream) Read(p []byte) (int, error) {
	if s.ended != nil {
		return 0, s.ended
	}
	n, err := s.out.Read(p)
	if err != nil {
		s.ended = cmp.Or(s.wait(), err)
	}
	return n, s.ended
}

func (s *Stream) wait() error {
	err := s.cmd.Wait()
	if err == nil {
		return nil
	}
	if s.words.said("matches no streams") {
		return ErrNoStream
	}
	return fmt.Errorf("%s failed (%s)", s.cmd.Args[0], strings.ReplaceAll(s.words.After(err), File(""), ""))
}

// Close ends the program if it is still running. How it ends is of no interest.
func (s *Stream) Close() error {
	if s.ended == nil {
		s.ended = io.ErrClosedPipe
		_ = s.cmd.Process.Kill()
		_ = s.cmd.Wait()
	}
	return nil
}

// selfContained lists the formats that hold their own pictures and sound. Playlists
// (concat, hls, dash, sdp and their like) name other files and hosts, and ffmpeg knows
// one by its content, whatever it is called.
const selfContained = "" +
	// Films.
	"mov,matroska,avi,mpeg,mpegts,mpegvideo,flv,live_flv,asf,ogg,mxf,gxf,nut,dv,rm,wtv,swf,ivf,obu,av1," +
	"h261,h263,h264,hevc,vvc,m4v,vc1,dirac,dnxhd,mjpeg,mpjpeg,yuv4mpegpipe,gif,apng,jpegxl_anim,webp_anim," +
	"flic,bink,smk,roq,nsv,nuv,r3d,cine,ser,dhav," +
	// Pictures.
	"image2,ico,fits,bmp_pipe,dds_pipe,dpx_pipe,exr_pipe,gif_pipe,hdr_pipe,j2k_pipe,jpeg_pipe,jpegls_pipe," +
	"jpegxl_pipe,pam_pipe,pbm_pipe,pcx_pipe,pfm_pipe,pgm_pipe,png_pipe,ppm_pipe,psd_pipe,qoi_pipe,sgi_pipe," +
	"sunrast_pipe,tiff_pipe,webp_pipe,xbm_pipe,xpm_pipe,xwd_pipe," +
	"pgmyuv_pipe,pgx_pipe,phm_pipe,photocd_pipe,pictor_pipe,qdraw_pipe,gem_pipe,cri_pipe,vbn_pipe," +
	// ffmpeg gives an SVG no base address, so its links are not followed.
	"svg_pipe," +
	// Sound.
	"wav,w64,aiff,caf,au,flac,mp3,aac,loas,ac3,eac3,dts,dtshd,truehd,mlp,amr,gsm,ape,wv,tta,tak,shn,mpc,mpc8," +
	"dsf,iff,voc,sox,ircam,oma,xwma,qoa,amrnb,amrwb,nistsphere,mmf,qcp,dss,vqf,libopenmpt,libmodplug,libgme"

// Input returns the arguments that read a person's file, and nothing that it names.
func Input(path string) []string {
	return []string{"-protocol_whitelist", "file", "-format_whitelist", selfContained, "-i", File(path)}
}
