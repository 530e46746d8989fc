package message

import (
	"fmt"
	"testing"
)

func TestGapsAreFilledOnce(t *testing.T) {
	got := New("{0} holds {1}, as in ${NAME} or {7}", "{1}", 42).String()
	if want := "{1} holds 42, as in ${NAME} or {7}"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNestedTextIsTranslatedAndUsersTextIsNot(t *testing.T) {
	translations := map[string]string{"{0}: {1}": "{1} ← {0}", "empty": "leer"}
	got := New("{0}: {1}", "empty", New("empty")).In(translations)
	if want := "leer ← empty"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOfUnwraps(t *testing.T) {
	if got := Of(fmt.Errorf("saving: %w", New("empty"))); got.Format != "empty" {
		t.Errorf("got %#v", got)
	}
}
