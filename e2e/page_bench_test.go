package e2e

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// benchTemplate is the file that CONFIGUI_BENCH_TEMPLATE names, or a made-up one of 757 keys, so many times over.
func benchTemplate(b *testing.B, copies int) string {
	template := manyKeys(757)
	if path := os.Getenv("CONFIGUI_BENCH_TEMPLATE"); path != "" {
		read, err := os.ReadFile(path)
		must(b, err)
		template = string(read)
	}
	all, key := template, regexp.MustCompile(`(?m)^(# ?)?([A-Z][A-Z_0-9]*=)`)
	for n := 1; n < copies; n++ {
		all += key.ReplaceAllString(template, fmt.Sprintf("${1}X%d_${2}", n))
	}
	return all
}

// nextFrame resolves once the frame being made has been painted.
const nextFrame = `new Promise(painted => requestAnimationFrame(() => {
	const channel = new MessageChannel();
	channel.port1.onmessage = () => painted(performance.now());
	channel.port2.postMessage(0);
}))`

// whenUsable sets window.usable to the time of the frame after the page's script has run.
const whenUsable = `window.usable = new Promise(ready => addEventListener("DOMContentLoaded", () => ready(` + nextFrame + `)));`

// BenchmarkFirstScreen times the first run of a project with no file, from navigation until it is usable.
// CONFIGUI_BENCH_PROJECTS lists folders of real apps, as PATH does, to take the place of the made-up ones.
func BenchmarkFirstScreen(b *testing.B) {
	templates, folders := map[string]string{"stack": example(b, "shop"), "757-keys": benchTemplate(b, 1)}, os.Getenv("CONFIGUI_BENCH_PROJECTS")
	names := filepath.SplitList(folders)
	if folders == "" {
		names = slices.Sorted(maps.Keys(templates))
	}
	for _, name := range names {
		b.Run(name, func(b *testing.B) {
			p := newStack(b)
			p.write(".env.example", templates[name])
			if folders != "" {
				p.dir = name
			}
			page := visit(b, p.start("serve").link)
			address := page.location()
			page.beforeEachPage(whenUsable)
			var usable []float64
			for b.Loop() {
				for range 5 {
					page.open("about:blank")
					page.open(address)
					usable = append(usable, evaluate[float64](page, "usable"))
				}
			}
			b.ReportMetric(median(usable), "usable-median-ms")
			b.ReportMetric(slices.Max(usable), "usable-worst-ms")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// BenchmarkPage times the page with every row on show: from navigation until the frame after its script has run,
// and from a key going down until the frame that answers it.
func BenchmarkPage(b *testing.B) {
	for _, copies := range []int{1, 10} {
		b.Run(fmt.Sprint(copies, "x"), func(b *testing.B) {
			template := benchTemplate(b, copies)
			p := newProject(b, template)
			p.write(".env", template)
			page := visit(b, p.start("serve").link)
			address := page.location() + "?show=all"
			page.beforeEachPage(whenUsable + `
				addEventListener("keydown", event => window.answered = ` + nextFrame + `.then(now => now - event.timeStamp), true)`)
			typeIn := func(selector string) (delays []float64) {
				evaluate[bool](page, fmt.Sprintf("!document.querySelector(%q).focus()", selector))
				time.Sleep(500 * time.Millisecond)
				for key := range strings.SplitSeq("server port", "") {
					page.press(key)
					delays = append(delays, evaluate[float64](page, "answered"))
					time.Sleep(100 * time.Millisecond)
				}
				return delays
			}
			var usable, field, search []float64
			for b.Loop() {
				for range 5 {
					page.open("about:blank")
					page.open(address)
					usable = append(usable, evaluate[float64](page, "usable"))
				}
				field, search = append(field, typeIn(".row textarea")...), append(search, typeIn("#search")...)
				evaluate[bool](page, `!document.querySelector("#discard").click()`)
			}
			for name, times := range map[string][]float64{"usable": usable, "field-key": field, "search-key": search} {
				slices.Sort(times)
				b.ReportMetric(times[len(times)/2], name+"-median-ms")
				b.ReportMetric(times[len(times)-1], name+"-worst-ms")
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}
