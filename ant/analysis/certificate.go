package analysis

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/formic-lab/formic/internal/textfile"
)

const (
	certificateFormat  = "formic ant certificate"
	certificateVersion = 1

	// MaxCertifiedSteps is the most steps that checking a certificate may take.
	MaxCertifiedSteps = 1e10
	// MaxCertifiedCells is the most painted cells that checking may hold. Certificates
	// are written only for half as many, since the number rises and falls.
	MaxCertifiedCells = 1 << 25

	maxCertificateBytes = 1000 << 20 // at 1 GiB, the decoder would double its buffer once more
)

// A Certificate is a claim about a start, with its proof. Cells are lists of their
// coordinates, counted from the ant, and then their colours.
type Certificate struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Lattice string `json:"lattice"`
	Rule    string `json:"rule"`
	Start   struct {
		Step    int64     `json:"step"`
		Heading string    `json:"heading"`
		State   uint8     `json:"state"`
		Cells   [][]int64 `json:"cells"`
	} `json:"start"`

	Verdict Verdict `json:"verdict"`
	Period  int64   `json:"period"`
	Onset   int64   `json:"onset"`
	Drift   []int64 `json:"drift"`

	// Proof is a stretch of steps, a whole number of periods long, after which the
	// ant's state too is as it was. Reads lists the cells that it reads, from where
	// it begins, with their colours before and after.
	Proof struct {
		From  int64     `json:"from"`
		Steps int64     `json:"steps"`
		Reads [][]int64 `json:"reads"`
	} `json:"proof"`
}

// Certificate returns the proof of a highway or a cycle.
func (r Report) Certificate() (*Certificate, error) {
	if r.Ants != nil && r.Verdict != Unresolved {
		return nil, errors.New("a certificate holds one ant")
	}
	if r.proof == nil {
		return nil, errors.New("nothing has been proved, so there is no certificate: try more steps")
	}
	a, l, orbit := r.start.Ant(0), r.start.Lattice(), r.proof.orbit
	if r.proof.from-r.start.Steps() > MaxCertifiedSteps || max(r.start.Cells().Population(), r.proof.cells) > MaxCertifiedCells/2 {
		return nil, fmt.Errorf("the plain engine could not check this: a certificate covers at most %g steps and %d painted cells", MaxCertifiedSteps, MaxCertifiedCells/2)
	}
	c := &Certificate{
		Format: certificateFormat, Version: certificateVersion, Lattice: l.String(), Rule: a.Rule.String(),
		Verdict: r.Verdict, Period: r.Period, Onset: r.Onset, Drift: r.Drift,
	}
	c.Start.Step, c.Start.Heading, c.Start.State = r.start.Steps(), a.Heading.Name(l), a.State
	c.Start.Cells = [][]int64{}
	for p, colour := range r.start.Cells().Painted() {
		c.Start.Cells = append(c.Start.Cells, append(coordinates(l, p.Sub(a.At)), int64(colour)))
	}
	c.Proof.From, c.Proof.Steps = r.proof.from, orbit.Period
	for _, cell := range orbit.Cells {
		c.Proof.Reads = append(c.Proof.Reads, append(coordinates(l, cell.At), int64(cell.Before), int64(cell.After)))
	}
	return c, nil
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
	case c.Version != certificateVersion && (c.Version != 0 || err == nil):
		return nil, fmt.Errorf("the certificate has version %d, and this formic reads up to %d", c.Version, certificateVersion)
	case err != nil:
		return nil, fmt.Errorf("the certificate is damaged: %w", err)
	}
	if _, err := in.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("something follows the certificate: keep one to a file")
	}
	return &c, nil
}
