package form

import (
	"encoding/base64"
	"encoding/json"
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

// ImportInputs are the hidden fields that ask for a posted import again. The file is nil unless one was uploaded.
func ImportInputs(posted url.Values, file []byte) []Input {
	inputs := []Input{{"pasted", posted.Get("pasted")}}
	if len(file) > 0 {
		inputs = append(inputs, ImportInput(file))
	} else if posted.Has(ImportName) {
		inputs = append(inputs, Input{ImportName, posted.Get(ImportName)})
	}
	for key, answer := range ImportAnswers(posted) {
		inputs = append(inputs, Input{AnswerName(key), answer})
	}
	return inputs
}

const leftOutName = "left-out"

// leftOut is an edit.Skipped in a hidden field. It has finished words, since a format must not come from a browser.
type leftOut struct {
	Key, Why string
	Refused  bool
}

func (d Draft) leftOutInputs() []Input {
	if len(d.LeftOut) == 0 {
		return nil
	}
	list := make([]leftOut, len(d.LeftOut))
	for i, s := range d.LeftOut {
		list[i] = leftOut{s.Key, s.Message.String(), s.Refused}
	}
	encoded, _ := json.Marshal(list) // text and switches always can be
	return []Input{{leftOutName, string(encoded)}}
}

func parseLeftOut(posted url.Values) []edit.Skipped {
	var list []leftOut
	if json.Unmarshal([]byte(posted.Get(leftOutName)), &list) != nil {
		return nil
	}
	skipped := make([]edit.Skipped, len(list))
	for i, l := range list {
		skipped[i] = edit.Skipped{Key: l.Key, Refused: l.Refused, Message: message.Verbatim(l.Why)}
	}
	return skipped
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
