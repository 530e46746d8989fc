package actions

import (
	"cmp"

	"configui/internal/edit"
	"configui/internal/secret"
)

type secretReply struct {
	Value   string `json:"value"`
	Expands bool   `json:"expands,omitempty"`
}

func (r *request) reveal() (Reply, error) {
	stored, err := r.Project.Load()
	if err != nil {
		return Reply{}, err
	}
	setting, ok := stored.Setting(r.Form.Get("key"))
	if !ok {
		return Reply{}, notFound()
	}
	return Reply{Data: r.storedSecret(stored, setting)}, nil
}

// storedSecret is what a row withholds: its value, or its URL's password.
func (r *request) storedSecret(stored *edit.Snapshot, setting edit.Setting) secretReply {
	r.Log.Info("revealed", "key", setting.Field.Key)
	value := stored.Values[setting.Field.Key]
	written := cmp.Or(value.Expression, value.Text)
	if setting.HasPassword {
		_, password, _ := secret.SplitPassword(written)
		return secretReply{Value: password}
	}
	return secretReply{Value: written, Expands: value.Expression != ""}
}

func (r *request) generate() (Reply, error) {
	stored, err := r.Project.Load()
	if err != nil {
		return Reply{}, err
	}
	field := stored.Schema.Field(r.Form.Get("key"))
	if field == nil || field.Generate == nil {
		return Reply{}, notFound()
	}
	return Reply{Data: secretReply{Value: field.Generate.New()}}, nil
}
