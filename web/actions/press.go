package actions

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"configui/internal/edit"
	"configui/web/form"
	"configui/web/views"
)

// press does to the draft what the posted button asks for, as the script would have in the browser.
// It returns the key of the row that the button belongs to.
func press(posted url.Values, draft *form.Draft, stored *edit.Snapshot) string {
	if index, err := strconv.Atoi(posted.Get("preset")); err == nil && index >= 0 && index < len(stored.Schema.Presets) {
		first := ""
		for _, assignment := range slices.Backward(stored.Schema.Presets[index].Values) {
			draft.Put(form.Entry{Key: assignment.Key, Text: assignment.Value, Mode: form.Empty})
			first = assignment.Key
		}
		return first
	}
	if field := stored.Schema.Field(strings.TrimSpace(posted.Get("new-key"))); field != nil && posted.Has("add") {
		if _, isSet := stored.Values[field.Key]; !isSet && !draft.Has(field.Key) {
			draft.Put(form.Entry{Key: field.Key, Mode: form.Empty})
		}
		return field.Key
	}
	for _, button := range []string{"revert", "reset", "clear", "unset", "generate", "drop-password", "reveal"} {
		if field := stored.Schema.Field(posted.Get(button)); field != nil {
			setting, _ := stored.Setting(field.Key)
			setting.Field = field
			pressInRow(button, setting, draft, stored)
			return field.Key
		}
	}
	return ""
}

func pressInRow(button string, setting edit.Setting, draft *form.Draft, stored *edit.Snapshot) {
	key := setting.Field.Key
	switch button {
	case "revert":
		draft.Drop(key)
	case "reset":
		if entry := views.ResetEntry(setting.Field, stored.Loaders.Read(stored.Template)); entry != nil {
			draft.Put(*entry)
		}
	case "clear":
		draft.Put(form.Entry{Key: key, Mode: form.Empty})
	case "unset":
		draft.Put(form.Entry{Key: key, Mode: form.Unset})
	case "generate":
		if recipe := setting.Field.Generate; recipe != nil {
			draft.Put(form.Entry{Key: key, Text: recipe.New(), Mode: form.Generated})
		}
	case "drop-password":
		entry := form.Entry{Key: key, Text: setting.Text, Expand: setting.Expands}
		if at := slices.IndexFunc(draft.Entries, func(typed form.Entry) bool { return typed.Key == key }); at >= 0 {
			entry = draft.Entries[at]
		}
		entry.Mode, entry.Password = form.NoPassword, ""
		draft.Put(entry)
	}
}
