package colonyroom

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/lazy"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/colonytool"
	"github.com/formic-lab/formic/internal/words"
)

const (
	maxText      = 1 << 20 // bytes of a brain, a library or a world
	maxPacked    = 16_000  // characters that one of them takes in a link
	maxLibraries = 8
	maxSide      = 256 // of a world
	maxAnts      = 2000
)

var errTooLarge = errors.New("it is over 1 MiB, the most that the studio takes: use the command line for it")

// A packed is a text that a link may hold.
type packed struct {
	text string
	link string
	done bool          // link has been worked out
	file *stage.Handed // by which the document holds it; nil for a built-in brain
}

// keep lets the document hold a text.
func (r *room) keep(title string, p *packed) *packed {
	p.file = r.host.Keep(title, []byte(p.text))
	return p
}

// title returns the name of the file that a text came from, or "".
func (p *packed) title() string {
	if p == nil || p.file == nil {
		return ""
	}
	return p.file.Title
}

// newPacked reads text as people save it, and leaves it as an editor would.
func newPacked(data []byte) (*packed, error) {
	if len(data) > maxText {
		return nil, errTooLarge
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return nil, errors.New("it is not text")
	}
	if len(data) > maxText {
		return nil, errTooLarge
	}
	return &packed{text: strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))}, nil
}

// linked returns the text as a link holds it, or "" if there is none or it is too long for one.
func (p *packed) linked() string {
	if p == nil {
		return ""
	}
	if !p.done {
		p.link, p.done = stage.Pack([]byte(p.text), maxPacked), true
	}
	return p.link
}

// unpack undoes [packed.linked].
func unpack(link string) (*packed, error) {
	if len(link) > maxPacked {
		return nil, fmt.Errorf("it is over %s characters", words.Number(maxPacked))
	}
	data, err := io.ReadAll(io.LimitReader(stage.Unpack(link), maxText+1))
	if err != nil {
		return nil, errors.New("it is cut short or damaged: copy the whole link again")
	}
	return newPacked(data)
}

func (r *room) open(control, name string, data []byte) error {
	name = words.Clip(name, 80)
	p, err := newPacked(data)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	switch control {
	case "brain-file":
		r.mine.edit(sourceOf(r.keep("", p)))
		r.announce, r.draft = &news{Title: name, Own: true}, ""
	case "rival-file":
		r.rival.edit(sourceOf(r.keep(name, p)))
	case "world-file":
		return r.setWorld(name, p)
	case "library-file":
		return r.addLibrary(name, p)
	default:
		return fmt.Errorf("there is no place for a file called %.30q", control)
	}
	return nil
}

func (r *room) setWorld(name string, p *packed) error {
	board, err := colony.ReadBoard(strings.NewReader(p.text), name)
	if err != nil {
		return err
	}
	if max(board.Width, board.Height) > maxSide || antsOn(board) > maxAnts {
		return fmt.Errorf("%s: the studio takes up to %d cells a side and %s ants: use the command line for it",
			name, maxSide, words.Number(maxAnts))
	}
	r.world, r.board = r.keep(name, p), board
	r.settings.Board = colonytool.Board{File: worldFile}
	r.camera = camera{}
	return nil
}

// libraryName admits only names that stay in a command's folder, and are no flag.
var libraryName = lazy.Compile(`^\w[\w-]{0,39}\.brain$`)

func (r *room) addLibrary(name string, p *packed) error {
	if !libraryName().MatchString(name) || !filepath.IsLocal(name) {
		return errors.New("a library's name is up to 40 letters, digits, - and _, and then .brain")
	}
	// Some file systems ignore case.
	for _, taken := range append(r.libraryNames(), r.mine.stem+".brain", r.rival.stem+".brain") {
		if strings.EqualFold(name, taken) && r.libraries[name] == nil {
			return fmt.Errorf("the name %s is taken: rename the library", taken)
		}
	}
	if r.libraries[name] == nil && len(r.libraries) == maxLibraries {
		return fmt.Errorf("there are already %d libraries, which is the most", maxLibraries)
	}
	if earlier := r.libraries[name]; earlier != nil && earlier.text != p.text {
		r.host.Lose("the earlier " + name)
	}
	r.libraries[name] = r.keep(name, p)
	r.librariesChanged()
	return nil
}

func (r *room) librariesChanged() { r.mine.stale, r.rival.stale, r.shared = true, true, false }

func (r *room) libraryNames() []string { return slices.Sorted(maps.Keys(r.libraries)) }
