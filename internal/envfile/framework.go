package envfile

import (
	"slices"
	"strings"

	"configui/internal/message"
)

// AppValue is what the app's code gets for a key once its framework has converted the loader's
// value, and why that differs. Validate this, not the text: null is no value to Laravel.
func (ls Loaders) AppValue(_, text string) (value string, why message.Text) {
	if ls.Assumed() || !slices.Contains(ls, &php) {
		return text, why
	}
	return laravelValue(text)
}

// laravelValue follows Illuminate\Support\Env. Null and the empty string are one here.
func laravelValue(text string) (value string, why message.Text) {
	switch word := strings.ToLower(text); word {
	case "null", "(null)", "empty", "(empty)":
		return "", message.New("Laravel's env() takes this word for no value at all.")
	case "true", "(true)", "false", "(false)":
		return strings.Trim(word, "()"), message.New("Laravel's env() takes this word for a switch, not for text.")
	}
	if inner, quoted := cutQuotes(text, `"'`); quoted && !strings.Contains(text, "\n") {
		return inner, message.New("Laravel's env() takes off the quotes round this value.")
	}
	return text, why
}
