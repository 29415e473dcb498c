package video

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"time"
)

// A Track is a stream's sound. Read fills samples from -1 to 1, a channel at a time in turn. If the
// sound ends first, it returns how many there were, and [io.EOF].
type Track interface {
	Rate() int
	Channels() int
	Read(samples []float64) (int, error)
}

// A Stream is a film for a pipe, which may be read as it is written and may stop after any frame.
// It is Matroska, with raw yuv420p and 16-bit sound, and needs nothing but Go.
type Stream struct {
	to      io.Writer
	size    image.Point
	rate    Rate
	sound   Track
	frames  int64
	samples []float64
	head    []byte // what goes before the next frame
	planes  *planes
}

// NewStream begins a stream of frames of one size. An odd side is rounded up. The sound may be nil.
func NewStream(to io.Writer, size image.Point, rate Rate, sound Track) (*Stream, error) {
	if fps := rate.FPS(); !(fps >= 1 && fps <= MaxFPS) || rate.Seconds < 0 {
		return nil, fmt.Errorf("a stream cannot have %g frames a second: use 1 to %d", fps, MaxFPS)
	}
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxStreamSide {
		return nil, fmt.Errorf("a stream cannot be %dx%d: use 1 to %d a side", size.X, size.Y, maxStreamSide)
	}
	s := &Stream{to: to, size: size, rate: rate, sound: sound, planes: newPlanes(image.Pt(even(size.X), even(size.Y)), false)}
	s.head = s.header()
	return s, nil
}

// Add writes a frame, and the sound that goes with it. Alpha is ignored, so what is clear shows black.
func (s *Stream) Add(frame *image.RGBA) error {
	if frame.Rect != (image.Rectangle{Max: s.size}) {
		return fmt.Errorf("frame %d is %v: make it %dx%d, from (0,0)", s.frames, frame.Rect, s.size.X, s.size.Y)
	}
	sound, err := s.soundBlock()
	if err != nil {
		return err
	}
	pixels := s.planes.ofWhole(frame)
	at := number(idTimestamp, int64(s.rate.Time(s.frames).Round(streamTick)/streamTick))
	picture := opening(idSimpleBlock, len(pixels), blockHead(pictureTrack))
	s.head = append(s.head, opening(idCluster, len(pixels), at, sound, picture)...)
	if _, err = s.to.Write(s.head); err == nil {
		_, err = s.to.Write(pixels)
	}
	s.head = s.head[:0]
	s.frames++
	return err
}

// soundBlock returns the next frame's share of the sound, which is silence once that has ended.
func (s *Stream) soundBlock() ([]byte, error) {
	if s.sound == nil {
		return nil, nil
	}
	before := func(frame int64) int64 {
		return frame * int64(s.rate.Seconds) * int64(s.sound.Rate()) / int64(s.rate.Frames)
	}
	count := int(before(s.frames+1)-before(s.frames)) * s.sound.Channels()
	s.samples = slices.Grow(s.samples[:0], count)[:count]
	n, err := s.sound.Read(s.samples)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	data := make([]byte, 2*count)
	for i, sample := range s.samples[:n] {
		level := min(max(math.Round(sample*(1<<15)), math.MinInt16), math.MaxInt16)
		binary.LittleEndian.PutUint16(data[2*i:], uint16(int16(level)))
	}
	return element(idSimpleBlock, blockHead(soundTrack), data), nil
}

const (
	maxStreamSide = 16384
	streamTick    = time.Microsecond

	pictureTrack, soundTrack = 1, 2 // also Matroska's numbers for their types

	idCluster, idTimestamp, idSimpleBlock = 0x1F43B675, 0xE7, 0xA3
)

// header returns all that comes before the first frame. The comments have Matroska's names.
func (s *Stream) header() []byte {
	const sRGB, bt709, television, centred = 13, 1, 1, 2
	colour := element(0x55B0, // Colour
		number(0x55B1, bt709),      // MatrixCoefficients
		number(0x55B7, centred),    // ChromaSitingHorz
		number(0x55B8, centred),    // ChromaSitingVert
		number(0x55B9, television), // Range
		number(0x55BA, sRGB),       // TransferCharacteristics
		number(0x55BB, bt709),      // Primaries
	)
	tracks := track(pictureTrack, "V_UNCOMPRESSED",
		number(0x23E383, int64(s.rate.Time(1))), // DefaultDuration
		element(0xE0, // Video
			number(0xB0, int64(s.planes.size.X)), // PixelWidth
			number(0xBA, int64(s.planes.size.Y)), // PixelHeight
			number(0x9A, 2),                      // FlagInterlaced: progressive
			element(0x2EB524, []byte("I420")),    // UncompressedFourCC
			colour,
		))
	if s.sound != nil {
		tracks = append(tracks, track(soundTrack, "A_PCM/INT/LIT", element(0xE1, // Audio
			number(0xB5, int64(math.Float64bits(float64(s.sound.Rate())))), // SamplingFrequency
			number(0x9F, int64(s.sound.Channels())),                        // Channels
			number(0x6264, 16),                                             // BitDepth
		))...)
	}
	return slices.Concat(
		element(0x1A45DFA3, // EBML
			element(0x4282, []byte("matroska")), // DocType
			number(0x4287, 4),                   // DocTypeVersion
			number(0x4285, 2),                   // DocTypeReadVersion
		),
		[]byte{0x18, 0x53, 0x80, 0x67, 0xFF}, // Segment, of unknown length
		element(0x1549A966, // Info
			number(0x2AD7B1, int64(streamTick)), // TimestampScale
			element(0x4D80, []byte("formic")),   // MuxingApp
			element(0x5741, []byte("formic")),   // WritingApp
		),
		element(0x1654AE6B, tracks), // Tracks
	)
}

func track(n int64, codec string, more ...[]byte) []byte {
	return element(0xAE, // TrackEntry
		number(0xD7, n),              // TrackNumber
		number(0x73C5, n),            // TrackUID
		number(0x83, n),              // TrackType
		element(0x86, []byte(codec)), // CodecID
		slices.Concat(more...),
	)
}

// blockHead marks a key frame at its cluster's time.
func blockHead(track byte) []byte { return []byte{0x80 | track, 0, 0, 0x80} }

func element(id uint32, parts ...[]byte) []byte { return opening(id, 0, parts...) }

func number(id uint32, n int64) []byte {
	return element(id, binary.BigEndian.AppendUint64(nil, uint64(n)))
}

// opening returns an element but for its last so many bytes.
func opening(id uint32, rest int, parts ...[]byte) []byte {
	const eightByteLength = 1 << 56
	body := slices.Concat(parts...)
	head := bytes.TrimLeft(binary.BigEndian.AppendUint32(nil, id), "\x00")
	return append(binary.BigEndian.AppendUint64(head, eightByteLength|uint64(len(body)+rest)), body...)
}
