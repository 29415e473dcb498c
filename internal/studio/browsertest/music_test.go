package browsertest

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"
)

// overhear keeps each buffer that the page gives to Web Audio, and its time. If holding is
// set, it stops the clock early in the piece, so that a slow test can edit there.
const overhear = `(start => {
	window.played = [];
	AudioBufferSourceNode.prototype.start = function (when) {
		played.push({when, buffer: this.buffer, context: this.context});
		start.call(this, when);
		if (window.holding && this.context.currentTime > played[0].when + 0.3) {
			holding = false;
			this.context.suspend();
		}
	};
	return true;
})(AudioBufferSourceNode.prototype.start)`

// overheard is the hash of those buffers as a WAV's samples.
const overheard = `(async () => {
	const samples = played.flatMap(({buffer}) => {
		const right = buffer.getChannelData(1);
		return [...buffer.getChannelData(0)].flatMap((left, i) => [left * 32768, right[i] * 32768]);
	});
	const hash = await crypto.subtle.digest("SHA-256", Int16Array.from(samples));
	return [...new Uint8Array(hash)].map(b => b.toString(16).padStart(2, "0")).join("");
})()`

func TestMusicFallsSilentWithItsServer(t *testing.T) {
	needChromium(t)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	b := newTab(t, must(t, func() (string, error) { return serve(ctx, "--listen", "127.0.0.1:0") }))
	b.visit("#music")
	eval[bool](b, overhear)
	eval[bool](b, `(GainNode.prototype.disconnect = () => (window.cut = true), true)`)
	b.press("play")
	b.until(`played.length > 0`)
	b.tolerate("ERR_CONNECTION_REFUSED") // the browser asks for the icon with each new address
	stop()
	b.until(`!document.querySelector("#lost").hidden && window.cut`)
}

func TestMusic(t *testing.T) {
	bothForms(t, func(t *testing.T, b *tab) {
		b.visit("#music")
		b.shoot("music")
		b.set("preset", "ambient")
		b.set("bars", "3")
		b.set("tempo", "240")
		b.drag(0.1, 0.3, 0.3, 0.5)
		before := b.picture()

		eval[bool](b, overhear)
		eval[bool](b, `window.holding = true`)
		b.press("play")
		b.until(`!holding && document.querySelector("#control-place").value > 0`)
		if samePicture(before, b.picture()) {
			t.Error("the picture stands still while the music plays")
		}
		b.press("sow")
		eval[bool](b, `played[0].context.resume().then(() => true)`)
		b.rest()

		wav := b.checkExport("music.wav")
		if line := b.text("#command"); strings.Count(line, "--edit") < 2 || !strings.Contains(line, ":sow") {
			t.Errorf("the command is %s", line)
		}
		_, samples, _ := bytes.Cut(wav, []byte("data"))
		if eval[string](b, overheard) != fmt.Sprintf("%x", sha256.Sum256(samples[4:])) {
			t.Error("the samples that were played are not the command's")
		}
		// Only a machine that ran dry may leave a gap, and that is far longer than a rounding.
		if !eval[bool](b, `played.slice(1).every(({when}, i) => (gap => Math.abs(gap) < 1e-7 || gap > 0.05)(when - played[i].when - played[i].buffer.duration))`) {
			t.Error("the buffers do not join")
		}
		b.press("forward")
		b.checkLink()

		// A hidden tab has no frames. Leaving the room ends the sound.
		eval[bool](b, overhear)
		b.press("loop")
		b.press("play")
		eval[bool](b, `(window.requestAnimationFrame = () => 0, Object.defineProperty(document, "hidden", {value: true}), true)`)
		b.until(`played.length && played.at(-1).when - played[0].when > 2.5`)
		b.follow("#music?seed=2")
		b.until(`played[0].context.state === "closed"`)
	})
}

func TestMusicKeepsItsWork(t *testing.T) {
	bothForms(t, func(t *testing.T, b *tab) {
		b.visit("#music")
		b.drag(0.1, 0.3, 0.3, 0.5)
		b.set("tempo", "90")
		b.set("preset", "ambient")
		want := b.text("#command")
		b.set("key", "B")

		eval[bool](b, overhear)
		b.press("play")
		b.until(`played.length > 0`)
		eval[bool](b, `(GainNode.prototype.disconnect = () => (window.cut = true), true)`)
		b.click("#undo")
		b.until(`played.length > %s`, eval[int](b, `played.length`)+10)
		if b.text(control("play")) != "Pause" || eval[bool](b, `!!window.cut`) {
			t.Error("Undo broke the sound")
		}

		b.tap(`nav a[href="#ants"]`)
		b.until(`document.querySelector("#command").textContent.includes("formic ant")`)
		b.tap(`nav a[href="#music"]`)
		b.shows("tempo", "90")
		b.reload()
		if got := b.text("#command"); got != want || !strings.Contains(got, "--edit") || b.text(control("play")) != "Play" {
			t.Errorf("%s came back as %s, offering %s", want, got, b.text(control("play")))
		}
		b.click("#redo")
		b.shows("key", "B")
	})
}

func TestMusicSaysIfItsSoundNeverStarts(t *testing.T) {
	needChromium(t)
	b := newTab(t, must(t, served))
	b.visit("#music")
	// As in Firefox with no sound card.
	eval[bool](b, `(AudioContext.prototype.resume = () => new Promise(() => {}), true)`)
	b.press("play")
	b.until(`document.querySelector("#toast").textContent.includes("sound has not started")`)
}
