package actions

import (
	"cmp"
	"net/http"

	"configui/internal/edit"
	"configui/internal/message"
	"configui/internal/secret"
	"configui/web/form"
	"configui/web/views"
)

// offered is a value that the page fetches for one row.
type offered struct {
	Value    string `json:"value"`
	Password string `json:"password,omitempty"` // for the box of a URL's password
	Expands  bool   `json:"expands,omitempty"`
}

// offer works out a value for a row.
type offer func(r *request, stored *edit.Snapshot, setting edit.Setting) (offered, error)

// offering makes an action that answers the page's script with a value for the posted key.
func offering(work offer) func(*request) (Reply, error) {
	return func(r *request) (Reply, error) {
		t, err := r.tryTyped()
		if err != nil {
			return Reply{}, err
		}
		shown := t.shownFor(r.Form.Get("key"))
		setting, ok := shown.Setting(r.Form.Get("key"))
		if !ok {
			return Reply{}, notFound()
		}
		value, err := work(r, shown, setting)
		return Reply{Data: value}, err
	}
}

// revealed is what a row withholds: its value, or its URL's password.
func (r *request) revealed(stored *edit.Snapshot, setting edit.Setting) (offered, error) {
	key := setting.Field.Key
	r.Log.Info("revealed", "key", key)
	if setting.HasPassword {
		_, password := stored.SplitPassword(key)
		return offered{Value: password}, nil
	}
	value, _ := stored.Value(key)
	return offered{Value: cmp.Or(form.ShownExpression(value.Expression), value.Text), Expands: value.Expression != ""}, nil
}

// generated goes into the draft as a typed value does, and what is linked to it or derived from it follows from there.
func (r *request) generated(stored *edit.Snapshot, setting edit.Setting) (offered, error) {
	key := setting.Field.Key
	if !stored.Setup.CanMake(key) {
		return offered{}, notFound()
	}
	tried, err := r.Project.Try(edit.Edit{Changes: []edit.Change{{Key: key, Generate: true}}, ForceAll: true, KeepSamples: true})
	if err != nil {
		return offered{}, err
	}
	if tried.Made[key] == "" && len(tried.Objections) > 0 {
		return offered{}, Failure{http.StatusUnprocessableEntity, tried.Objections[0].Message}
	}
	return offered{Value: tried.Made[key]}, nil
}

// corrected is the value that was probably meant. It may hold a stored secret, so it goes where that is masked.
func (r *request) corrected(_ *edit.Snapshot, setting edit.Setting) (offered, error) {
	key := setting.Field.Key
	tried, err := r.try(r.Draft)
	if err != nil {
		return offered{}, err
	}
	value, found := tried.After.Corrections()[key]
	if !found {
		return offered{}, Failure{http.StatusUnprocessableEntity, message.New("{0} has changed, and no longer needs that correction.", key)}
	}
	if setting.Secret || setting.HasPassword {
		r.Log.Info("revealed", "key", key)
	}
	if rest, password, ok := secret.SplitPassword(value); ok && views.StoredEntry(setting).SplitURL {
		return offered{Value: rest, Password: password}, nil
	}
	return offered{Value: value}, nil
}
