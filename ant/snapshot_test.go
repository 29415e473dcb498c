package ant

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

func snapshotBytes(t testing.TB, s Snapshot) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := s.Write(&out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestGoingOnFromASnapshotEqualsAnUnbrokenRun(t *testing.T) {
	for seed := range needs.Cases[uint64](50, 200) {
		w, r := randomWorld(t, seed, 200)
		start, unbroken := w.Clone(), w.Clone()
		first, second := r.Int64N(2000), r.Int64N(2000)
		if w.Reversible() == nil && r.IntN(3) == 0 {
			first = -first
		}
		mustStep(t, w, first)
		s, err := ReadSnapshot(bytes.NewReader(snapshotBytes(t, Snapshot{w, start})), 0)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		mustStep(t, s.Now, second)
		mustStep(t, unbroken, w.Steps()+second)
		if !bytes.Equal(snapshotBytes(t, s), snapshotBytes(t, Snapshot{unbroken, start})) {
			t.Fatalf("seed %d: got %s, want %s", seed, describe(s.Now), describe(unbroken))
		}
	}
}

// These files stand for what users have stored, so they are never made again.
func TestStoredSnapshotsKeepOpening(t *testing.T) {
	for name, steps := range map[string]int64{"v1-plane": 1e6, "v1-cube": 5000, "v1-cylinder": 9000} {
		data, err := os.ReadFile("testdata/" + name + ".formic")
		if err != nil {
			t.Fatal(err)
		}
		s, err := ReadSnapshot(bytes.NewReader(data), 0)
		if err != nil {
			t.Fatal(err)
		}
		if mustStep(t, s.Start, steps); s.Now.Steps() != steps || !s.Now.SameState(s.Start) {
			t.Errorf("%s holds %s, want %s", name, describe(s.Now), describe(s.Start))
		}
	}
}

func TestDamagedSnapshotsAreRefused(t *testing.T) {
	w, _ := randomWorld(t, 3, 20)
	mustStep(t, w, 100)
	data := snapshotBytes(t, Snapshot{Now: w})
	for cut := range data {
		if _, err := ReadSnapshot(bytes.NewReader(data[:cut]), 0); err == nil {
			t.Fatalf("the first %d bytes were accepted", cut)
		}
		changed := bytes.Clone(data)
		changed[cut] ^= 4
		if s, err := ReadSnapshot(bytes.NewReader(changed), 0); err == nil && !s.Now.SameState(w) {
			t.Fatalf("a change to byte %d went unnoticed", cut)
		}
	}
	if _, err := ReadSnapshot(strings.NewReader(SnapshotMagic+"2\n"), 0); err == nil || !strings.Contains(err.Error(), "upgrade") {
		t.Errorf("a later version gave %v", err)
	}
}

// FuzzReadSnapshot works inside the compression, where the checksum cannot hide faults.
func FuzzReadSnapshot(f *testing.F) {
	for seed := range uint64(8) {
		w, _ := randomWorld(f, seed, 4)
		mustStep(f, w, 5)
		_, packed, _ := bytes.Cut(snapshotBytes(f, Snapshot{Now: w}), []byte("\n"))
		in, _ := gzip.NewReader(bytes.NewReader(packed))
		body, _ := io.ReadAll(in)
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		file := bytes.NewBufferString(SnapshotMagic + "1\n")
		out, _ := gzip.NewWriterLevel(file, gzip.NoCompression)
		_, _ = out.Write(body)
		_ = out.Close()
		s, err := ReadSnapshot(file, 4<<20)
		if err != nil {
			return
		}
		_, _ = s.Now.Step(t.Context(), 50)
		_, _ = s.Now.Step(t.Context(), -100)
		if back, err := ReadSnapshot(bytes.NewReader(snapshotBytes(t, s)), 0); s.Now.setup.Collide == Share && (err != nil || !back.Now.SameState(s.Now)) {
			t.Fatalf("it does not survive a round trip: %v", err)
		}
	})
}
