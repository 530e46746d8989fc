package actions

import (
	"slices"
	"strconv"
	"strings"

	"configui/internal/edit"
	"configui/web/form"
	"configui/web/views"
)

// rowButtons have a row's key as their value.
var rowButtons = []string{"revert", "reset", "enable", "clear", "unset", "generate", "correct", "drop-password", "reveal", "more", "other"}

// press does to the draft what the posted button asks for, as the script would have in the browser.
// It returns the key of the row that the button belongs to.
func (r *request) press(draft *form.Draft, stored *edit.Snapshot) (string, error) {
	presets := stored.Schema.Presets
	if index, err := strconv.Atoi(r.Form.Get("preset")); err == nil && index >= 0 && index < len(presets) {
		first := ""
		for _, assignment := range slices.Backward(presets[index].Values) {
			draft.Put(form.Entry{Key: assignment.Key, Text: assignment.Value, Mode: form.Empty})
			first = assignment.Key
		}
		return first, nil
	}
	if field := stored.Schema.Field(strings.TrimSpace(r.Form.Get("new-key"))); field != nil && r.Form.Has("add") {
		if _, isSet := stored.Values[field.Key]; !isSet && !draft.Has(field.Key) {
			draft.Put(form.Entry{Key: field.Key, Mode: form.Empty})
		}
		return field.Key, nil
	}
	for _, button := range rowButtons {
		if setting, ok := stored.Setting(r.Form.Get(button)); ok {
			return setting.Field.Key, r.pressInRow(button, setting, draft, stored)
		}
	}
	return "", nil
}

func (r *request) pressInRow(button string, setting edit.Setting, draft *form.Draft, stored *edit.Snapshot) error {
	key := setting.Field.Key
	switch button {
	case "revert":
		draft.Drop(key)
	case "reset", "enable":
		if entry := views.TemplateEntry(setting.Field, stored.Loaders.Read(stored.Template)); entry != nil {
			draft.Put(*entry)
		}
	case "clear":
		draft.Put(form.Entry{Key: key, Mode: form.Empty})
	case "unset":
		draft.Put(form.Entry{Key: key, Mode: form.Unset})
	case "generate":
		return r.putOffered((*request).generated, form.Generated, setting, draft, stored)
	case "correct":
		return r.putOffered((*request).corrected, form.NoPassword, setting, draft, stored)
	case "drop-password":
		entry := views.StoredEntry(setting)
		if at := slices.IndexFunc(draft.Entries, func(typed form.Entry) bool { return typed.Key == key }); at >= 0 {
			entry = draft.Entries[at]
		}
		entry.Mode, entry.Password = form.NoPassword, ""
		draft.Put(entry)
	}
	return nil
}

func (r *request) putOffered(work offer, mode form.Mode, setting edit.Setting, draft *form.Draft, stored *edit.Snapshot) error {
	value, err := work(r, stored, setting)
	if err == nil {
		draft.Put(form.Entry{Key: setting.Field.Key, Text: value.Value, Password: value.Password, Mode: mode})
	}
	return err
}
