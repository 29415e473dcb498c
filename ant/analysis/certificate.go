package analysis

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/internal/textfile"
)

const (
	certificateFormat  = "formic ant certificate"
	certificateVersion = 2

	// MaxCertifiedSteps is the most steps before a certificate's proof, and in it. That many take days to check.
	MaxCertifiedSteps = 1e14
	// MaxPlainSteps is the same for what is checked on the plain engine, counting all ants: several ants, or version 1.
	MaxPlainSteps = 1e10
	// MaxCertifiedCells is the most painted cells that the plain engine may hold. Certificates
	// are written only for half as many, since the number rises and falls.
	MaxCertifiedCells = 1 << 25

	maxCertificateBytes = 1000 << 20 // at 1 GiB, the decoder would double its buffer once more
)

// A Certificate is a claim about a start, with its proof. Cells are lists of their
// coordinates, counted from the first ant, and then their colours.
type Certificate struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Lattice string `json:"lattice"`
	Rule    string `json:"rule,omitzero"`
	// Start has the heading and state of a lone ant, or else lists the ants.
	Start struct {
		Step    int64          `json:"step"`
		Heading string         `json:"heading,omitzero"`
		State   uint8          `json:"state,omitzero"`
		Ants    []CertifiedAnt `json:"ants,omitzero"`
		Collide string         `json:"collide,omitzero"`
		Seed    uint64         `json:"seed,omitzero"` // of duels
		Cells   [][]int64      `json:"cells"`
	} `json:"start"`

	Verdict Verdict `json:"verdict"`
	Period  int64   `json:"period"`
	Onset   int64   `json:"onset"`
	Drift   []int64 `json:"drift"`

	// Proof is a stretch of steps, a whole number of periods long, after which the
	// ants' states too are as they were. In version 1, Reads lists the cells that it
	// reads, from where it begins, with their colours before and after.
	Proof struct {
		From  int64     `json:"from"`
		Steps int64     `json:"steps"`
		Reads [][]int64 `json:"reads,omitzero"`
	} `json:"proof"`
}

// A CertifiedAnt is one of several at the start.
type CertifiedAnt struct {
	Rule    string  `json:"rule"`
	At      []int64 `json:"at"`
	Heading string  `json:"heading"`
	State   uint8   `json:"state,omitzero"`
	Dead    bool    `json:"dead,omitzero"`
}

// Certificate returns the proof of a highway or a cycle.
func (r Report) Certificate() (*Certificate, error) {
	switch {
	case r.Verdict == Apart:
		return nil, errors.New("a certificate is for ants that keep together, and these go separate ways")
	case r.Verdict == Unresolved:
		return nil, errors.New("nothing has been proved, so there is no certificate: try more steps")
	case r.proof == nil:
		return nil, ErrTooLong
	case r.start.Cells().Population() > MaxCertifiedCells/2:
		return nil, fmt.Errorf("a certificate starts from at most %d painted cells", MaxCertifiedCells/2)
	}
	c := &Certificate{
		Format: certificateFormat, Version: certificateVersion, Lattice: r.start.Lattice().String(),
		Verdict: r.Verdict, Period: r.Period, Onset: r.Onset, Drift: r.Drift,
	}
	c.setStart(r.start)
	c.Proof.From, c.Proof.Steps = r.proof.from, r.proof.orbit.Period
	// With no hidden state the proof holds from the onset, and a check takes the fewest steps.
	if !slices.ContainsFunc(r.start.Ants(), func(a ant.Ant) bool { return a.Rule.States() > 1 }) {
		c.Proof.From = r.Onset
	}
	if err := c.checkLength(); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Certificate) setStart(w *ant.World) {
	setup, l, first := w.Setup(), w.Lattice(), w.Ant(0)
	c.Start.Step, c.Start.Cells = w.Steps(), [][]int64{}
	for p, colour := range w.Cells().Painted() {
		c.Start.Cells = append(c.Start.Cells, append(coordinates(l, p.Sub(first.At)), int64(colour)))
	}
	if w.Alone() {
		c.Rule, c.Start.Heading, c.Start.State = first.Rule.String(), first.Heading.Name(l), first.State
		return
	}
	c.Start.Collide = setup.Collide.String()
	if setup.Collide == ant.Duel {
		c.Start.Seed = setup.Seed
	}
	for _, a := range setup.Ants {
		at, dead := coordinates(l, a.At.Sub(first.At)), a.Away == ant.Dead
		c.Start.Ants = append(c.Start.Ants, CertifiedAnt{a.Rule.String(), at, a.Heading.Name(l), a.State, dead})
	}
}

// Write writes c as JSON.
func (c *Certificate) Write(w io.Writer) error { return json.NewEncoder(w).Encode(c) }

// ReadCertificate reads a certificate. It does not check it.
func ReadCertificate(r io.Reader) (*Certificate, error) {
	in := json.NewDecoder(textfile.Decode(textfile.Limit(r, maxCertificateBytes)))
	in.DisallowUnknownFields()
	var c Certificate
	err := in.Decode(&c)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("it is not a certificate: at byte %d, %w", syntax.Offset, err)
	}
	switch {
	case errors.Is(err, textfile.ErrTooLarge):
		return nil, err
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("the certificate is cut short")
	case c.Format != certificateFormat:
		return nil, errors.New("it is not a certificate: write one with --certificate")
	case (c.Version < 1 || c.Version > certificateVersion) && (c.Version != 0 || err == nil):
		return nil, fmt.Errorf("the certificate has version %d, and this formic reads up to %d",
			c.Version, certificateVersion)
	case err != nil:
		return nil, fmt.Errorf("the certificate is damaged: %w", err)
	case c.Version == 1 && c.Start.Ants != nil, c.Version > 1 && c.Proof.Reads != nil:
		return nil, fmt.Errorf("the certificate is damaged: it has a list that version %d lacks", c.Version)
	}
	if _, err := in.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("something follows the certificate: keep one to a file")
	}
	return &c, nil
}
