package actions

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"

	"configui/internal/edit"
	"configui/internal/message"

	"github.com/a-h/templ"
)

// Reply is an action's answer: a View, Data, a File or a Location.
type Reply struct {
	Status   int // 0 for OK
	View     templ.Component
	Data     any // sent as JSON
	File     *File
	Location string
	Repost   bool   // the form goes along to the Location
	Then     func() // to be called once the reply is sent
}

// File is an upload or a download.
type File struct {
	Name    string
	Content []byte
}

// Headers describe what Write writes.
func (r Reply) Headers() map[string]string {
	switch {
	case r.Location != "":
		return map[string]string{"Location": r.Location}
	case r.View != nil:
		return map[string]string{"Content-Type": "text/html; charset=UTF-8"}
	case r.File != nil:
		return map[string]string{
			"Content-Type":        "application/octet-stream", // a browser would add .txt to the name of a text type
			"Content-Disposition": mime.FormatMediaType("attachment", map[string]string{"filename": r.File.Name}),
		}
	}
	return map[string]string{"Content-Type": "application/json"}
}

// Write writes the reply's body in the context's language.
func (r Reply) Write(ctx context.Context, w io.Writer) error {
	switch {
	case r.Location != "":
		return nil
	case r.View != nil:
		return r.View.Render(ctx, w)
	case r.File != nil:
		_, err := w.Write(r.File.Content)
		return err
	}
	return json.NewEncoder(w).Encode(r.Data)
}

// CarryOn goes to the review if the form asks for it or the rows lack its draft, or else to the editor, and takes the posted draft along.
func (r Request) CarryOn() Reply {
	if r.Form.Get("next") == "upload" {
		return Reply{Location: r.Home + "upload", Repost: true}
	}
	if r.Form.Get("next") == "review" || r.Draft.Ahead && r.Scripted {
		return Reply{Location: r.Home + "review", Repost: true}
	}
	return Reply{Location: r.Home, Repost: !r.Scripted && r.Draft.HasChanges()}
}

// Failure is an error with its HTTP status.
type Failure struct {
	Status int
	message.Text
}

func notFound() Failure {
	return Failure{http.StatusNotFound, message.New("There is nothing to do at this address.")}
}

// Explain gives an error a status and words for a person, and logs one that is not the request's fault.
func Explain(err error, log Log) Failure {
	if failure, ok := errors.AsType[Failure](err); ok {
		return failure
	}
	if errors.Is(err, edit.ErrNoSuchVersion) {
		return Failure{http.StatusNotFound, message.Of(err)}
	}
	log.Info("failed", "error", err.Error())
	return Failure{http.StatusInternalServerError, message.Of(err)}
}
