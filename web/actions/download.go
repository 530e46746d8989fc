package actions

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"configui/internal/export"
	"configui/web/views"
)

// download sends the file that a save would write, or an export of it, and writes nothing.
func (r *request) download() (Reply, error) {
	draft := r.Draft
	review, err := r.Project.Try(draft.Edit())
	if err != nil {
		return Reply{}, err
	}
	if len(review.Objections) > 0 {
		return r.showReview(draft, views.Review{})
	}
	name, content := filepath.Base(review.After.Names.Env), []byte(review.After.File.String())
	for _, format := range export.Formats() {
		if format.Name != r.Form.Get("format") {
			continue
		}
		name = format.FileName
		if content, err = export.Write(format.Name, review.After, false); err != nil {
			return r.showReview(draft, failedReview(err))
		}
	}
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(review.After.Values)), func(key string) bool {
		return review.After.Schema.Field(key) == nil // a stray line of a secret can pass for a key
	})
	r.Log.Info("downloaded", "file", name, "keys", strings.Join(keys, ","))
	return Reply{File: &File{Name: name, Content: content}}, nil
}
