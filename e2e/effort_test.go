package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// app is a repository to set up, with what only its owner would know.
type app struct {
	Clone, Folder string // a fresh clone, from the list's own folder, and where in it the install guide stands
	Args          []string
	URL           string // "" for this computer
	Answers       map[string]string
}

// effort is what a first run took with a mouse. A click into a box counts, as does an answer that the app did not need.
type effort struct {
	typed, clicks int
	usable        float64 // milliseconds
}

// TestTheEffortOfAFirstRun sets up a copy of each app in the JSON list that CONFIGUI_APPS names. Run it with -v.
func TestTheEffortOfAFirstRun(t *testing.T) {
	list := os.Getenv("CONFIGUI_APPS")
	if list == "" {
		t.Skip("CONFIGUI_APPS names no list of apps")
	}
	content, err := os.ReadFile(list)
	must(t, err)
	var apps []app
	must(t, json.Unmarshal(content, &apps))
	var typed, clicks, usable []float64
	for _, app := range apps {
		t.Run(filepath.Base(app.Clone), func(t *testing.T) {
			if !filepath.IsAbs(app.Clone) {
				app.Clone = filepath.Join(filepath.Dir(list), app.Clone)
			}
			e := setUp(t, app)
			typed, clicks, usable = append(typed, float64(e.typed)), append(clicks, float64(e.clicks)), append(usable, e.usable)
		})
	}
	if len(typed) == 0 {
		t.Fatal("no app was set up")
	}
	t.Logf("the median of %d apps: %.0f typed answers, %.0f clicks, usable after %.0f ms (at worst %.0f)",
		len(typed), median(typed), median(clicks), median(usable), slices.Max(usable))
	if median(typed) > 2 || median(clicks) > 3 {
		t.Error("that is more than two typed answers and three clicks")
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// openQuestions gives the keys in sight that are marked as required, and are blank or faulty.
const openQuestions = `[...document.querySelectorAll(".questions .row:has(.required):has(.problems, [id^=c-]:placeholder-shown, .blank:checked)")]
	.filter(row => row.checkVisibility()).map(row => row.id.slice(2))`

func setUp(t *testing.T, app app) (e effort) {
	p := newProject(t, "")
	p.dir = filepath.Join(t.TempDir(), filepath.Base(app.Clone))
	must(t, os.CopyFS(p.dir, os.DirFS(app.Clone)))
	p.dir = p.path(app.Folder)
	b := newTab(t)
	b.beforeEachPage(whenUsable)
	b.open(p.start(append([]string{"serve"}, app.Args...)...).link)
	b.open(b.location()) // the first load also starts a process of the browser
	e.usable = evaluate[float64](b, "usable")
	click := func(selector string) {
		e.clicks++
		b.click(selector)
	}
	has := func(selector string) bool {
		return evaluate[bool](b, fmt.Sprintf("!!document.querySelector(%q)?.checkVisibility()", selector))
	}

	if app.URL != "" && has(atAnAddress) {
		click(atAnAddress)
		b.press(app.URL)
		e.typed++
		b.waitUntil(fmt.Sprintf(`document.querySelector("#url").defaultValue === %q`, app.URL))
	}
	var asked []string
	for step := 0; step == 0 || has("#step-next"); step++ {
		if step > 0 {
			click("#step-next")
		}
		for _, key := range evaluate[[]string](b, openQuestions) {
			asked = append(asked, key)
			click(control(key))
			e.typed++
			if answer, known := app.Answers[key]; known {
				b.typeInto(control(key), answer)
			}
		}
	}
	click("#create")
	b.waitUntil(`document.querySelector("#panel")`)
	for has("#panel [name=force]:not(:checked)") {
		click("#panel [name=force]:not(:checked)")
	}
	if has("#save") {
		click("#save")
	}
	b.waitUntil(`document.querySelector(".last")`)
	t.Logf("%d typed %v, %d clicks, %.0f ms: %s", e.typed, asked, e.clicks, e.usable, b.text("#panel-title"))
	return e
}
