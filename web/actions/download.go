package actions

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"configui/internal/edit"
	"configui/internal/export"
	"configui/internal/message"
	"configui/web/views"
)

// download sends the file that a save would write, or an export of it, and writes nothing.
func (r *request) download() (Reply, error) {
	e, err := r.editOf(r.Draft)
	if err != nil {
		return Reply{}, err
	}
	review, err := r.Project.Try(e)
	if err != nil {
		return Reply{}, err
	}
	if len(review.Objections) > 0 {
		return r.showReview(r.Draft, views.Review{})
	}
	confirmed := r.Form.Has("export-anyway")
	file, err := fileOf(review.After, r.Draft.Format, confirmed)
	var caveats []message.Text
	if _, isUnresolved := errors.AsType[*export.Unresolved](err); isUnresolved {
		caveats = append(caveats, message.Of(err))
	} else if err != nil {
		return r.showReview(r.Draft, failedReview(err))
	}
	if r.Draft.Format != "" && !confirmed {
		if caveat := export.Caveat(review.After); !caveat.IsZero() {
			caveats = append(caveats, caveat)
		}
	}
	if caveats != nil {
		return r.showReview(r.Draft, views.Review{Caveats: caveats})
	}
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(review.After.Values)), func(key string) bool {
		return review.After.Schema.Field(key) == nil // a stray line of a secret can pass for a key
	})
	r.Log.Info("downloaded", "file", file.Name, "keys", strings.Join(keys, ","))
	return Reply{File: file}, nil
}

// fileOf gives the env file itself for the format "".
func fileOf(s *edit.Snapshot, format string, confirmed bool) (*File, error) {
	for _, known := range export.Formats() {
		if known.Name == format {
			content, err := export.Write(format, s, confirmed)
			return &File{Name: known.FileName, Content: content}, err
		}
	}
	return &File{Name: filepath.Base(s.Names.Env), Content: []byte(s.File.String())}, nil
}
