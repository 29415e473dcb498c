package video_test

import (
	"image"
	"runtime"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/video"
)

func TestIsFilm(t *testing.T) {
	for want, paths := range map[bool][]string{
		true:  {"a.gif", "a.GIF", "a.mpg", "a.mpeg", "a.Mp4", "a.webm", "a.mov", "100%.gif", "%d.png", "f%04d.PPM", "100%/5%_%3d.pgm", "f%02dx.pbm", "f%03d.jpg"},
		false: {"", "gif", "a.png", "100%.png", "50%done.png", "my%20dog.png", "my%20d.png", "%s.png", "%d/a.png", "%d_%d.png", "f%04d.svg", "f%04d", "f%999d.png"},
	} {
		for _, path := range paths {
			if video.IsFilm(path) != want {
				t.Errorf("IsFilm(%q) is not %v", path, want)
			}
		}
	}
}

func TestStartRefuses(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		path string
		fps  int
		want string
	}{
		{"a.avi", 0, "a.avi: it does not name a film"},
		{"a.gif", -1, "use 1 to 1000"},
		{"a.gif", 1001, "use 1 to 1000"},
		{"missing/a.gif", 0, "folder does not exist"},
		{"missing/a.mp4", 0, "folder does not exist"},
		{"missing/%d.png", 0, "folder does not exist"},
	} {
		_, err := video.Start(c.path, video.Options{FPS: c.fps})
		wantError(t, err, c.want)
	}
	wantFiles(t)
}

// eachEncoder runs test in an empty folder, with a film's name and its first file's.
func eachEncoder(t *testing.T, test func(t *testing.T, path, file string)) {
	for _, path := range []string{"a.gif", "a.mp4", "a%d.png"} {
		t.Run(path, func(t *testing.T) {
			if path == "a.mp4" {
				needs.Slow(t)
				needs.Program(t, "ffmpeg")
			}
			t.Chdir(t.TempDir())
			test(t, path, strings.ReplaceAll(path, "%d", "0"))
		})
	}
}

func TestUnfinishedFilmHarmsNothing(t *testing.T) {
	eachEncoder(t, func(t *testing.T, path, file string) {
		writeOld(t, file)
		film := startWith(t, path, 0, cells(8, 8, 0), cells(8, 8, 1))
		film.Abort()
		wantError(t, film.Finish(), "aborted")

		film = startWith(t, path, 0, cells(8, 8, 0))
		wantError(t, film.Add(cells(9, 8, 0)), path, "frame 1 is 9x8: make it 8x8")
		wantError(t, film.Finish(), "frame 1 is 9x8")

		wantError(t, startWith(t, path, 0).Finish(), "no frames")
		wantError(t, startWith(t, path, 0).Add(nil), "no pixels")
		wantError(t, startWith(t, path, 0).Add(cells(0, 8, 0)), "no pixels")
		wantOld(t, file)
		wantFiles(t, file)
	})
}

func TestFinishedFilmStays(t *testing.T) {
	eachEncoder(t, func(t *testing.T, path, file string) {
		film := startWith(t, path, 0, cells(8, 8, 0))
		must(t, film.Finish())
		film.Abort()
		wantError(t, film.Add(cells(8, 8, 0)), "already finished")
		if film.Frames() != 1 {
			t.Errorf("counted %d frames, want 1", film.Frames())
		}
		wantFiles(t, file)
	})
}

func TestFinishAside(t *testing.T) {
	eachEncoder(t, func(t *testing.T, path, _ string) {
		var files []string
		for _, dot := range []string{".", ".interrupted.", ".interrupted-2."} {
			got, err := startWith(t, path, 0, cells(8, 8, 0)).FinishAside()
			must(t, err)
			if want := strings.Replace(path, ".", dot, 1); got != want {
				t.Errorf("finished as %s, want %s", got, want)
			}
			files = append(files, strings.ReplaceAll(got, "%d", "0"))
		}
		wantFiles(t, files...)
	})
}

func TestMemoryDoesNotGrowWithLength(t *testing.T) {
	eachEncoder(t, func(t *testing.T, path, _ string) {
		frames := []image.Image{cells(64, 64, 0), cells(64, 64, 1)}
		film := startWith(t, path, 0)
		heapAfter := func(count int) int64 {
			for n := range count {
				must(t, film.Add(frames[n%2]))
			}
			var stats runtime.MemStats
			runtime.GC()
			runtime.GC() // empties the pools
			runtime.ReadMemStats(&stats)
			return int64(stats.HeapAlloc)
		}
		early := heapAfter(10)
		if growth := heapAfter(400) - early; growth > 64<<10 {
			t.Errorf("400 more frames took %d more bytes", growth)
		}
	})
}
