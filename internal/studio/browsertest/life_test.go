package browsertest

import (
	"os"
	"strings"
	"testing"
)

func TestLife(t *testing.T) {
	bothForms(t, func(t *testing.T, b *tab) {
		b.visit("#life")
		b.shoot("life")
		for _, scene := range []string{"glider-gun", "hexagons"} {
			b.set("scene", scene)
			b.set("tool", "paint")
			b.rest()
			b.drag(0.3, 0.3, 0.6, 0.4)
			b.set("steps", "70")
			b.rest()
			if table := string(b.checkExport("life.csv")); !strings.HasSuffix(table, "\n30,"+strings.ReplaceAll(b.fact("Population"), ",", "")+"\n") {
				t.Errorf("%s has %s cells, and the command's\n%s", scene, b.fact("Population"), table)
			}
		}
		b.checkLink()

		b.set("scene", "penrose")
		b.press("clear")
		b.rest()
		b.drag(0.4, 0.4, 0.6, 0.5)
		b.rest()
		drawn := b.fact("Population")
		b.drag(0.4, 0.6, 0.6, 0.6)
		b.rest()
		b.click("#undo")
		b.wantFact("Population", drawn)
		b.shoot("life-drawn")
		b.set("width", "80")
		b.set("rule", "B3/S23")
		b.wantFact("Population", drawn)
		b.shoot("life-wider")

		b.reload()
		b.wantFact("Population", drawn)
	})
}

// The room's own tests hold its pictures to those that Levels drew.
func TestOldLinksToLifeInLevelsOpenOnTheSamePicture(t *testing.T) {
	b := servedTab(t)
	b.visit("#levels?size=72x48&mode=life&world=plane&soup=0.3&cells=ggwCBA&steps=90&view=-1,7.5,-3")
	if address := b.address(); !strings.HasPrefix(address, "#life?") || b.text("#toast") != "" {
		t.Errorf("the address is %s, and the page says %q", address, b.text("#toast"))
	}
	b.wantFact("Step", "90")
	picture := b.picture()
	b.visit("#life?size=72x48&world=plane&soup=0.3&cells=ggwCBA&steps=90&view=-1,7.5,-3")
	if !samePicture(picture, b.picture()) {
		t.Error("the old link and the new give different pictures")
	}
}

// The samples are what Levels stored after a maze's seed, then a start file for Life, and then a new rule.
func TestLifeThatLevelsStoredOpensInItsRoom(t *testing.T) {
	for _, shown := range []string{"life", "maze"} {
		history, err := os.ReadFile("testdata/levels-showing-" + shown + ".json")
		if err != nil {
			t.Fatal(err)
		}
		b := servedTab(t)
		b.visit("#shape")
		b.until(`!document.querySelector("main[data-storing]")`)
		eval[bool](b, `new Promise(done => indexedDB.open("formic").onsuccess = ({target}) => {
			const work = {room: "levels", time: 1, history: new Blob([%s]), files: []};
			target.result.transaction("work", "readwrite").objectStore("work").put(work, "levels old").onsuccess = () => done(true);
		})`, string(history))
		b.revisit("#levels")
		if b.set("mode", "maze"); b.value(control("seed")) != "43" || b.text("#toast") != "" {
			t.Errorf("the maze's seed is %s, and the page says %q", b.value(control("seed")), b.text("#toast"))
		}
		b.revisit("#life")
		b.wantFact("Population", "36")
		b.shows("rule", "B36/S23")
		b.click("#undo")
		b.shows("rule", "B3/S23")
		b.wantFact("Population", "36")
	}
}

func TestLifeTakesGollysFiles(t *testing.T) {
	bothForms(t, func(_ *testing.T, b *tab) {
		b.visit("#life")
		b.drop("canvas", "spark.rle", []byte("x = 1, y = 1, rule = Fade\nA!"))
		b.until(`document.querySelector("#caption").textContent.includes("Fade.rule")`)
		b.drop("canvas", "Fade.rule", []byte("@RULE Fade\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n"+ //nolint:misspell // Golly's
			"1 0 0\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n"))
		b.until(`document.querySelector("#caption").hidden`)
		b.wantFact("Population", "1")
		b.press("identify")
		b.until(`document.querySelector("#sections").innerText.includes("It died out at step 1.")`)
		b.checkExport("life.rle")

		b.set("scene", "acorn")
		b.set("steps", "1e12")
		b.wantFact("Population", "633")
		b.shoot("life-far")
		b.checkExport("life.mc")
		b.drag(0.1, 0.1) // closes in
		b.until(`document.querySelector("#caption").hidden`)
		b.checkLink()
	})
}
