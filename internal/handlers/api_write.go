package handlers

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/message"
	"configui/internal/store"
	"configui/web/actions"

	"github.com/labstack/echo/v4"
)

// editOptions are the members that every writing request takes.
type editOptions struct {
	Force    []string `json:"force"`
	Revision string   `json:"revision"`
	DryRun   bool     `json:"dry_run"`
}

type valuesRequest struct {
	Set         map[string]*string `json:"set"` // a pointer, so that null is not taken for ""
	Unset       []string           `json:"unset"`
	Expand      []string           `json:"expand"`
	Hash        []string           `json:"hash"`
	Generate    []string           `json:"generate"`
	URL         string             `json:"url"`
	Only        bool               `json:"only"`
	KeepSamples bool               `json:"keep_samples"`
	editOptions
}

type editReply struct {
	Saved    bool              `json:"saved"`
	Revision string            `json:"revision"`
	Changes  []changeReply     `json:"changes"`
	Errors   map[string]string `json:"errors,omitempty"`
	Skipped  map[string]string `json:"skipped,omitempty"`
	Version  string            `json:"version,omitempty"`
	Notes    []string          `json:"notes,omitempty"`
}

func (s *server) putValues(c echo.Context) error {
	var request valuesRequest
	if err := decode(c, &request); err != nil {
		return err
	}
	changes, err := request.changes()
	if err != nil {
		return err
	}
	return s.apply(c, edit.Edit{Changes: changes, URL: request.URL, Only: request.Only, KeepSamples: request.KeepSamples}, request.editOptions)
}

func (r valuesRequest) changes() ([]edit.Change, error) {
	if len(r.Set)+len(r.Unset)+len(r.Generate) > envfile.MaxKeys {
		return nil, badRequest(message.New("A request can change {0} keys at most.", envfile.MaxKeys))
	}
	var changes []edit.Change
	position := map[string]int{} // in changes, of the keys that get a value
	for _, key := range slices.Sorted(maps.Keys(r.Set)) {
		if r.Set[key] == nil {
			return nil, badRequest(message.New(`A value in "set" is null. To remove a key, list it in "unset".`))
		}
		position[key], changes = len(changes), append(changes, edit.Change{Key: key, Value: *r.Set[key]})
	}
	for _, key := range r.Expand {
		if r.Set[key] != nil {
			changes[position[key]].Expand = true
		}
	}
	for _, key := range r.Hash {
		if r.Set[key] == nil { // a misspelt key here would store the password itself
			return nil, badRequest(message.New(`A key in "hash" is not in "set".`))
		}
		changes[position[key]].Hash = true
	}
	for _, key := range r.Generate {
		if r.Set[key] != nil {
			return nil, namedTwice()
		}
		position[key], changes = len(changes), append(changes, edit.Change{Key: key, Generate: true})
	}
	for _, key := range r.Unset {
		if _, getsValue := position[key]; getsValue {
			return nil, namedTwice()
		}
		changes = append(changes, edit.Change{Key: key, Unset: true})
	}
	return changes, nil
}

func namedTwice() error {
	return badRequest(message.New(`A key is in more than one of "set", "unset" and "generate".`))
}

func (s *server) restoreVersion(c echo.Context) error {
	return s.goBack(c, edit.Edit{Restore: c.Param("id")})
}

func (s *server) undoVersion(c echo.Context) error {
	return s.goBack(c, edit.Edit{Undo: c.Param("id")})
}

func (s *server) goBack(c echo.Context, e edit.Edit) error {
	var options editOptions
	if err := decode(c, &options); err != nil {
		return err
	}
	return s.apply(c, e, options)
}

// decode reads a JSON body, which may be left out. The decoder's own errors quote the body, so none is passed on.
func decode(c echo.Context, request any) error {
	body, err := io.ReadAll(c.Request().Body)
	if err != nil || len(body) == 0 {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if !utf8.Valid(body) || decoder.Decode(request) != nil || decoder.More() {
		return badRequest(message.New("The body must be one JSON object in UTF-8, with the documented members alone and every value a string."))
	}
	return nil
}

func (s *server) apply(c echo.Context, e edit.Edit, options editOptions) error {
	e.Force, e.Revision = options.Force, options.Revision
	files := store.Linked{Project: s.Project}
	if s.All {
		// The page asks before it changes another file. Here --all has said so.
		files.Members = s.Members
		for _, member := range s.Members {
			e.Force = append(e.Force, member.Name)
		}
	}
	var review *edit.Review
	var err error
	switch {
	case options.DryRun:
		review, err = files.Review(e)
	case s.Project.DownloadOnly:
		err = actions.Failure{Status: http.StatusForbidden, Text: message.New("This server was started with --download-only, so it saves nothing.")}
	default:
		review, err = actions.Save(files, e, s.logOf(c))
	}
	if err != nil {
		return err
	}

	status := http.StatusOK
	reply := editReply{Revision: review.Revision, Changes: changesOf(review.Differences), Errors: map[string]string{}, Skipped: map[string]string{}}
	for _, skipped := range review.Skipped {
		reply.Skipped[skipped.Key] = skipped.Message.String()
	}
	for _, objection := range review.Objections {
		reply.Errors[objection.Key] = strings.TrimSpace(reply.Errors[objection.Key] + " " + objection.Message.String())
		if objection.Kind == edit.Conflict {
			status = http.StatusConflict
		} else if status == http.StatusOK {
			status = http.StatusUnprocessableEntity
		}
	}
	notes := review.Advice
	if review.Saved != nil {
		reply.Saved, reply.Version, notes = true, review.Saved.HistoryID, slices.Concat(notes, review.Saved.Notes)
	}
	for _, note := range notes {
		reply.Notes = append(reply.Notes, note.String())
	}
	return c.JSON(status, reply)
}
