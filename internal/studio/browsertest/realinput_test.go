package browsertest

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// feigned matches ways to work a control that no person has. They succeed even where the page
// cancels the key or covers the button, so a test that used them would pass on a broken page.
var feigned = regexp.MustCompile(strings.Join([]string{
	`\.(value|valueAsNumber|checked|selected|selectedIndex|files|open|scrollTop|selection(Start|End))\s*\+?=[^=]`,
	`\.(click|focus|blur|select|stepUp|stepDown|showPicker|requestSubmit)(\(\s*\)|\(\{|\.call)`,
	`\b(dispatchEvent|execCommand|setSelectionRange|setRangeText|setAttribute|toggleAttribute|scrollIntoView)\b`,
	`\bnew (\w*Event|DataTransfer)\b|\.on(click|input|change|key\w+|pointer\w+)\(|Object\.assign\(`,
	// These focus or fill an element directly, or send a character apart from its key.
	`chromedp\.(KeyEvent\w*|SendKeys|Set(Value|UploadFiles|Attribute\w*|JavascriptAttribute)|Focus|Blur|Clear|Submit)\b`,
	`\b(dom\.(Focus|SetAttribute\w+)|input\.InsertText)\b`,
	// In Firefox, these lend a script a person's leave, or hand it an element to work on.
	`\b(userActivation|script\.callFunction)\b`,
}, "|"))

func TestTestsUseRealInput(t *testing.T) {
	files, _ := filepath.Glob("*.go")
	if len(files) < 2 {
		t.Fatalf("the tests' files are %q", files)
	}
	for _, file := range files {
		if file == "realinput_test.go" {
			continue
		}
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(string(source), "\n") {
			if found := feigned.FindString(line); found != "" {
				t.Errorf("%s:%d: %s is not a person's input: use the helpers of input_test.go", file, i+1, found)
			}
		}
	}
}

func TestFeignedInputIsKnown(t *testing.T) {
	for line, want := range map[string]bool{
		`e.value = "RL"`:                         true,
		`e.checked=true`:                         true,
		`d.open = true`:                          true,
		`document.querySelector("a").click()`:    true,
		`e.focus({preventScroll: true})`:         true,
		`e.dispatchEvent(event)`:                 true,
		`e.onkeydown({key: "Enter"})`:            true,
		`document.execCommand("undo")`:           true,
		`b.do(chromedp.KeyEvent("r"))`:           true,
		`chromedp.SetUploadFiles(field, paths)`:  true,
		`object{"userActivation": true}`:         true,
		`f.call("script.callFunction", p, nil)`:  true,
		`f.call("input.performActions", p, nil)`: false,
		`e.value === "RL"`:                       false,
		`e.value > 0`:                            false,
		`b.click("#theme")`:                      false,
	} {
		if feigned.MatchString(line) != want {
			t.Errorf("%s: want %t", line, want)
		}
	}
}
