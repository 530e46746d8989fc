package ahead

import "testing"

func TestTheWorkRunsOnceWithoutBeingAskedFor(t *testing.T) {
	runs := make(chan int, 3)
	result := Start(func() string { runs <- 1; return "done" })
	<-runs
	if first, second := result(), result(); first != "done" || second != "done" || len(runs) > 0 {
		t.Errorf("got %q and %q after %d more runs", first, second, len(runs))
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	started := make(chan struct{})
	result := Start(func() int { close(started); panic("a fault") })
	<-started
	defer func() {
		if got := recover(); got != "a fault" {
			t.Errorf("recovered %v", got)
		}
	}()
	result()
}
