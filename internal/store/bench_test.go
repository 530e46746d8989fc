package store

import (
	"fmt"
	"strings"
	"testing"
)

func benchmarkSizes(b *testing.B, work func(b *testing.B, a *app)) {
	for _, keys := range []int{250, 750, 7500} {
		var template strings.Builder
		for n := range keys / 5 {
			fmt.Fprintf(&template, "# The host of service %[1]d.\nS%[1]d_HOST=localhost\n# Its port.\nS%[1]d_PORT=80\n# Its password.\nS%[1]d_PASSWORD=\n"+
				"# Its address.\nS%[1]d_URL=http://${S%[1]d_HOST}:${S%[1]d_PORT}\n# Seconds to wait.\n# S%[1]d_TIMEOUT=30\n\n", n)
		}
		b.Run(fmt.Sprint(keys, "keys"), func(b *testing.B) {
			a := openWith(b, template.String(), template.String())
			b.ReportAllocs()
			work(b, a)
		})
	}
}

func BenchmarkCheck(b *testing.B) {
	benchmarkSizes(b, func(b *testing.B, a *app) {
		for b.Loop() {
			a.restart().load().Problems()
		}
	})
}

func BenchmarkKeystroke(b *testing.B) {
	benchmarkSizes(b, func(b *testing.B, a *app) {
		for b.Loop() {
			review, err := a.Try(set("S7_HOST=typed"))
			must(b, err)
			review.After.Problems()
		}
	})
}

func BenchmarkSave(b *testing.B) {
	benchmarkSizes(b, func(b *testing.B, a *app) {
		for n := 0; b.Loop(); n++ {
			a.restart().save(set(fmt.Sprint("S7_HOST=host", n)))
		}
	})
}
