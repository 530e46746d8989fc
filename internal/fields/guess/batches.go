package guess

import (
	"runtime"
	"sync"
	"sync/atomic"

	"configui/internal/ahead"
	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/patterns"
)

// Guessing is most of the work of every command, so the keys are shared out among the processors.
const batchSize = 8

// forEachKey hands out batches in order. A rule that waits for an earlier key therefore waits for
// one that is being worked on, and the result is the same as that of a plain loop.
func (g *guesser) forEachKey(guess func(*subject)) {
	g.batches = make([]sync.WaitGroup, (len(g.keys)+batchSize-1)/batchSize)
	for i := range g.batches {
		g.batches[i].Add(1)
	}
	var taken atomic.Int64
	work := func() {
		var read comments
		var s subject
		for batch := int(taken.Add(1)) - 1; batch < len(g.batches); batch = int(taken.Add(1)) - 1 {
			for i := batch * batchSize; i < min((batch+1)*batchSize, len(g.keys)); i++ {
				s = g.subject(i, &read)
				guess(&s)
			}
			g.batches[batch].Done()
		}
	}
	for range min(runtime.GOMAXPROCS(0), len(g.batches)/4) - 1 {
		ahead.Go(work)
	}
	work()
	for i := range g.batches {
		g.batches[i].Wait()
	}
}

// earlier gives what was guessed of a key above this one. Of any other position nothing is known.
func (s *subject) earlier(position int) *fields.Field {
	if position < 0 || position >= s.index {
		return &fields.Field{}
	}
	if batch := position / batchSize; batch < s.index/batchSize {
		s.template.batches[batch].Wait()
	}
	return &s.template.fields[position]
}

// Prepare gives a second processor work while the first finds and reads the template: the tables of names,
// and the forms of URLs, hosts and lengths of time, which few templates are without.
var Prepare = sync.OnceFunc(func() {
	ahead.Go(func() {
		for _, pattern := range [...]string{standard(fields.URL).check.Pattern, webSchemePattern, brokenHostPattern, spanPattern} {
			patterns.Compiled(pattern)
		}
		clue.UsualName("")
	})
})
