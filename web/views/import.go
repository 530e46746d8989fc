package views

import (
	"configui/internal/edit"
	"configui/internal/message"
	"configui/web/form"
)

// Import is an imported file on its way into the rows.
type Import struct {
	Before    *edit.Snapshot
	Content   []byte
	Answers   form.Answers
	Questions []ImportQuestion // not answered yet
	Entries   []form.Entry
	Skipped   []edit.Skipped
}

// ImportQuestion asks whether to take a key, and with a Doubt in which reading.
type ImportQuestion struct {
	Key     string
	Message message.Text
	Doubt   *edit.Doubt
	Secret  bool
}

// NewImport sorts what came of trying an import. The review of the rows will object as asTyped does,
// so only the objections that are about importing are asked here.
func NewImport(content []byte, tried, asTyped *edit.Review, answers form.Answers) Import {
	view := Import{Before: tried.Before, Content: content, Answers: answers, Skipped: tried.Skipped}
	doubts, askedLater := map[string]*edit.Doubt{}, map[[2]string]bool{}
	for i, doubt := range tried.Doubts {
		doubts[doubt.Key] = &tried.Doubts[i]
	}
	for _, objection := range asTyped.Objections {
		askedLater[[2]string{objection.Key, objection.Message.String()}] = true
	}
	asked := map[string]bool{}
	for _, objection := range tried.Objections {
		key := objection.Key
		isSettled := answers[key] != "" || askedLater[[2]string{key, objection.Message.String()}]
		if key != "" && !isSettled && !asked[key] {
			asked[key] = true
			view.Questions = append(view.Questions, ImportQuestion{key, objection.Message, doubts[key], isSecretDoubt(tried.Before, doubts[key])})
		}
	}
	for _, change := range tried.Imported {
		switch entry, fits := form.EntryOf(change); {
		case answers[change.Key] == form.LeaveOut:
		case fits:
			view.Entries = append(view.Entries, entry)
		default:
			view.Skipped = append(view.Skipped, edit.Skipped{Key: change.Key, Refused: true, Message: message.New(
				"It holds a carriage return or bytes that are not UTF-8, which a page cannot carry. `configui import` can take it.")})
		}
	}
	return view
}

func isSecretDoubt(s *edit.Snapshot, doubt *edit.Doubt) bool {
	if doubt == nil {
		return false
	}
	field := s.Schema.Field(doubt.Key)
	isMasked := func(value string) bool { return edit.Conceal(field, value) != value }
	return s.IsSecret(doubt.Key) || isMasked(doubt.AsRead.Value) || isMasked(doubt.AsWritten.Value)
}
