package project

import (
	"configui/internal/edit"
	"configui/internal/message"
)

// NextStep says what makes the app read the saved file.
func (p *Files) NextStep(s *edit.Snapshot) message.Text { return s.NextStep() }
