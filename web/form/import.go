package form

import (
	"encoding/base64"
	"net/url"

	"configui/internal/edit"
	"configui/internal/message"
)

// ImportName names the hidden field that carries an import while its questions are asked.
const ImportName = "import"

// ImportInput is that field. It is encoded, since a browser would change line ends and stray bytes.
func ImportInput(content []byte) Input {
	return Input{ImportName, base64.RawURLEncoding.EncodeToString(content)}
}

// Imported is the reverse of ImportInput.
func Imported(posted url.Values) ([]byte, error) {
	content, err := base64.RawURLEncoding.DecodeString(posted.Get(ImportName))
	if err != nil {
		return nil, message.New("The form arrived damaged. Go back and try again.")
	}
	return content, nil
}

// The answers to a question about an imported key.
const (
	AsRead    = "read"
	AsWritten = "written"
	LeaveOut  = "out"
)

const answerPrefix = "answer."

// AnswerName names the choice about an imported key.
func AnswerName(key string) string { return answerPrefix + key }

// Answers are those choices, by key.
type Answers map[string]string

// ImportAnswers reads them from a posted form.
func ImportAnswers(posted url.Values) Answers { return withPrefix(posted, answerPrefix) }

// Readings settles the engine's doubts.
func (a Answers) Readings() map[string]edit.Reading {
	readings := map[string]edit.Reading{}
	for key, answer := range a {
		switch answer {
		case AsRead:
			readings[key] = edit.AsRead
		case AsWritten:
			readings[key] = edit.AsWritten
		}
	}
	return readings
}

// EntryOf is a row that holds a whole value. It is false if a browser's control would alter the value.
func EntryOf(change edit.Change) (Entry, bool) {
	entry := Entry{Key: change.Key, Text: Shown(change.Value), Expand: change.Expand}
	if change.Expand {
		entry.Text = ShownExpression(change.Value)
	}
	if change.Unset {
		entry.Mode = Unset
	} else if entry.Text == "" {
		entry.Mode = Empty
	}
	return entry, Shown(change.Value) == change.Value
}
