package actions

import (
	"strings"

	"configui/internal/edit"
	"configui/web/form"
	"configui/web/templates"
	"configui/web/views"
)

// verdict is what the rows should show for a draft. Rows that it leaves out have nothing to show.
type verdict struct {
	Messages  map[string]string `json:"messages"` // HTML
	Attention []string          `json:"attention,omitempty"`
	Off       []string          `json:"off,omitempty"`
}

// try applies what was typed to a copy of the project. Conflicts and confirmations wait for the review.
func (r *request) try(draft form.Draft) (*edit.Review, error) {
	e := draft.Typed().Edit()
	e.ForceAll = true
	return r.Project.Try(e)
}

// verdict answers as the person types.
func (r *request) verdict() (Reply, error) {
	t, err := r.tryTyped()
	if err != nil {
		return Reply{}, err
	}
	reply := verdict{Messages: map[string]string{}}
	for key, row := range r.rowsOf(t).Rows {
		if err := reply.add(r, key, row); err != nil {
			return Reply{}, err
		}
	}
	return Reply{Data: reply}, nil
}

func (v *verdict) add(r *request, key string, row *views.Row) error {
	if row.Hidden {
		v.Off = append(v.Off, key)
	}
	if len(row.Problems) > 0 {
		v.Attention = append(v.Attention, key)
	}
	if !templates.HasMessages(row) {
		return nil
	}
	var html strings.Builder
	err := templates.Messages(row).Render(r.ctx, &html)
	v.Messages[key] = html.String()
	return err
}
