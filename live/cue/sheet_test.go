package cue_test

import (
	"strings"
	"testing"
	"time"

	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
)

// tidy returns the take of a cue file, without its head.
func tidy(text string) (string, error) {
	sheet, err := cue.Parser{}.Read(strings.NewReader(text))
	in, take := live.New(live.Source), cue.NewTake(live.Source)
	var together []cue.Action
	for i, c := range sheet.Cues {
		c.Do(in)
		if together = append(together, c.Action); i+1 == len(sheet.Cues) || sheet.Cues[i+1].At != c.At {
			take.Note(c.At, in.Settings, together)
			together = nil
		}
	}
	var out strings.Builder
	_ = take.Write(&out, "", sheet.End) // a Builder does not fail
	return strings.TrimPrefix(out.String(), "version 2\n# \n"), err
}

var spellings = []string{
	"version 1\n2.5 speed 1000\n4 reseed\n4 gap 0.25\n62 audio-reverse on\n70 end\n",
	"\ufeff# mine\r\n\r\n 1:10 END\r\n1:02  Audio Reverse\r\n2.5s: speed = 1k # faster\r\n4000ms - reseed\r\n4 s gap 25%",
	"2,5 speed 1,000\r4 seconds reseed\r4 gap 0,25\r0:01:02.0 --audio_reverse=yes\r1m10s end\r",
	"2.5,speed,1000\n4,reseed,\n,,\n4, gap, 0.25\n62,audio reverse,TRUE\n70,end,\n",
	"\"2.5\",\"speed\",\"1,000\"\n\"4\",\"reseed\",\"1\"\n\"4\",\"gap\",\"0,25\"\n\"62\",\"audio-reverse\",\"on\"\n\"70\",\"end\",\"\"\n",
	"sep=;\nMy show;;\n\nTime (s);Control;Value\n2,500;speed;1000\n4;reseed;\n4;gap;0,250\n62;audio-reverse;on\n70;end;\n",
	"note\tvalue\taction\tseconds\nup\t1000\tspeed\t2.5\n\t\treseed\t4\n\t.25\tgap\t4\n\ton\taudio-reverse\t62\n\t\tend\t70\n",
	"time,control,value,note\n2.5E+00,speed,1000,\"two\n3,step,,\"\"lines\"\"\"\n4,reseed\n4,gap,0.25\n62,audio-reverse,1\n70,end",
	"time control value\n2.5\tspeed 1e3\n4\treseed\n4\u00a0gap\u00a00.25\n62\t\taudio-reverse\ton\n70 end",
	"version,1,\ntime,control,value\n2.5,speed,1,000\n# a, b\n4,reseed\n4,gap,0.25\n62,audio-reverse,1\n70,end",
	"time (ms),control,value\n2500,speed,1000\n4000,reseed\n4s,gap,0.25\n1:02,audio-reverse,1\n7e4,end",
	"time [ms] control value\n2500 speed 1000\n4000 reseed\n4000 gap 0.25\n62000 audio-reverse on\n70000 end",
	"time (frames),time_s,control,value,frame\n75,2.5,speed,1000,75\n120,4,reseed,,120\n120,4,gap,0.25,120\n" +
		"1860,62,audio-reverse,1,186\n2100,70,end,,2100",
}

func TestSpellings(t *testing.T) {
	const want = "2.5 speed 1000\n4 gap 0.25\n4 reseed\n62 audio-reverse on\n70 end\n"
	wide := []byte{0xFF, 0xFE}
	for _, b := range []byte(spellings[0]) {
		wide = append(wide, b, 0)
	}
	for _, text := range append(spellings, string(wide)) {
		if got, err := tidy(text); got != want || err != nil {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

func TestTitlesGiveTheUnit(t *testing.T) {
	for want, titles := range map[string][]string{
		"0.003":    {"time (ms)", "Time [msec]", "time_ms", "t/ms", "time in milliseconds", "Timestamp (milli-seconds)", "ms", "Milliseconds"},
		"0.000003": {"time (µs)"},
		"180":      {"time (min)", "Time in minutes", "minutes"},
		"10800":    {"time (h)"},
		"3":        {"time", "secs", "time (mm:ss)", "time (h:mm:ss.ms)", "time (min:sec)", "time (from the start)"},
		"": {
			"time (frames)", "time in beats", "Time [bars]", "time_ticks", "time (hh:mm)", "time (hours:minutes)",
			"timecode (mm:ss:ff)", "time (m.ss)", "time (Takte)", "time (1/100)", "frame", "Beats", "frame_number",
		},
	} {
		for _, title := range titles {
			got, err := tidy(title + ",control\n3,end")
			named := err != nil && strings.Contains(err.Error(), title)
			if want == "" && !named || want != "" && got != want+" end\n" {
				t.Errorf("%q gives %q, %v", title, got, err)
			}
		}
	}
}

func TestABareUnitGivesWayToATime(t *testing.T) {
	for _, text := range []string{
		"ms,time,control\n9,3,end", "frame,ms,control\n9,3000,end", "Beat cues\ntime,control\n3,end",
	} {
		if got, err := tidy(text); got != "3 end\n" {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

func TestACommaInANumberIsNotLost(t *testing.T) {
	const doubt = "may be one number or two cells"
	for text, want := range map[string]string{
		"time,control,value,note\n0,speed,1,000\n2,end,":      `line 2: "1,000" ` + doubt,
		"time,control,value,note\n0,speed,1,000,faster":       doubt,
		"time,control,value,note\n0,gap,0,25":                 doubt,
		"time,control,value,who\n0,speed,12,500":              doubt,
		"control,value,time,note\nspeed,5,1,500":              doubt,
		"time (ms);control\n1.500;end":                        "thousands or a fraction",
		"time,control,value,note\n0,speed,\"1,000\",500":      "0 speed 1000\n",
		"time,control,value,note\n0,speed,\"1\",\"000\"":      "0 speed 1\n",
		"time,control,value,scene\n0,speed,100,1":             "0 speed 100\n",
		"time,control,value,frame\n4,speed,5,120\n5,end,,150": "4 speed 5\n",
		"control,value,time\nspeed,5,120":                     "120 speed 5\n",
		"time (ms),control,value\n3600000,speed,5":            "3600 speed 5\n",
	} {
		got, err := tidy(text)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestActions(t *testing.T) {
	const table = "{{{1,8,1},{1,8,1}},{{1,2,1},{0,1,0}}}"
	for text, want := range map[string]string{
		"1 reverse\n2 reverse":         "1 reverse on\n2 reverse off\n",
		"1 preset Highway on cue":      "1 speed 1000\n1 trail 300\n",
		"1 ants 3\n2 reset":            "1 ants 3\n2 ants 1\n",
		"1 step\n1 step":               "1 step\n1 step\n",
		"1 rule " + table:              "1 rule RL\n1 typed-rule " + table + "\n",
		"1,rule," + table:              "1 rule RL\n1 typed-rule " + table + "\n",
		"1 rule LRRL\n2 rule \"llrr\"": "1 rule RL\n1 typed-rule LRRL\n2 rule LLRR\n",
	} {
		if got, err := tidy(text); got != want+"0 end\n" || err != nil {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"\n\n1 sped 5":                     `line 3: no control is called "sped"`,
		"speed 5":                          `the time "speed": write seconds`,
		"time,control,value":               "it has no cues",
		"#DIV/0!,speed,5":                  "spreadsheet's error",
		"4":                                "is no cue",
		"-1 reseed":                        "from 0 to 100 hours",
		"00:00:02:12 reseed":               "write seconds",
		"1,500 reseed":                     "thousands or a fraction",
		"1;speed;1.000":                    "thousands or a fraction",
		"1 speed":                          "use a number from 0 to 1000000",
		"1 ants 2.5":                       "a whole number",
		"1 reseed off":                     "it is a button",
		"1 mix 0":                          "acts on a clip",
		"1 preset nope":                    "use highway-on-cue",
		"1 end\n2 end":                     "second end",
		"version 3":                        "reads up to 2",
		"version 3\ntime,control\n1,step":  "reads up to 2",
		"time,control,value\n,speed,5":     `line 2: the time "speed"`,
		"time,control,value\n1,speed,5,go": `speed "5,go"`,
	} {
		if _, err := tidy(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestTimesComeBackExactly(t *testing.T) {
	for d := time.Duration(0); d <= cue.MaxTime; d = d*3 + 7 {
		if got, err := cue.ParseTime(cue.FormatTime(d)); got != d {
			t.Errorf("%d comes back as %d: %v", d, got, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range append(spellings, "1 rule {{{1, 2, 0}, {0, 8, 0}}}\n2 preset swarm\n3 reset") {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		once, err := tidy(text)
		if err != nil {
			if strings.ContainsAny(err.Error(), "\r\n") {
				t.Errorf("%q has several lines", err)
			}
		} else if twice, err := tidy(once); twice != once || err != nil {
			t.Errorf("the take %q reads back as %q, %v", once, twice, err)
		}
	})
}
