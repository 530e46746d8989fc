package offline

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"

	"configui/internal/locale"
	"configui/internal/message"
	"configui/web/actions"
	"configui/web/form"
	"configui/web/templates"
	"configui/web/views"
)

// home is the editor's path. The page is one file, so its script hands every path to the engine.
const home = "./"

// Engine answers the generator's page as the server answers the served one. It takes one call at a time.
type Engine struct {
	page     *actions.Page
	language *locale.Language
}

// New opens a bundle. The languages are the browser's, best first.
func New(bundle Bundle, languages []string) (*Engine, error) {
	p, err := newProject(bundle)
	if err != nil {
		return nil, err
	}
	return &Engine{page: &actions.Page{Project: p, Open: p.Open}, language: firstKnown(languages)}, nil
}

// firstKnown goes by the first part of each tag. The server's matcher would add its tables to every generator.
func firstKnown(tags []string) *locale.Language {
	for _, tag := range tags {
		base, _, _ := strings.Cut(tag, "-")
		for _, language := range locale.All {
			if strings.HasPrefix(language.Tag+"-", base+"-") {
				return language
			}
		}
	}
	return locale.English
}

// Call is what the served page would post.
type Call struct {
	Path     string // the action, with any query
	Form     string // URL-encoded
	Upload   *actions.File
	Scripted bool
}

// Answer is what the server would send.
type Answer struct {
	Status  int
	Headers map[string]string
	Body    []byte
}

// Answer runs an action. It follows the redirects that a browser would follow.
func (e *Engine) Answer(call Call) (answer Answer, err error) {
	request, err := requestOf(call)
	if err != nil {
		return Answer{}, err
	}
	e.language = cmp.Or(locale.Find(request.Query.Get("language")), e.language)
	ctx := e.language.Into(context.Background())
	// As in the server, a crash ends one request and not the page, which holds all that was typed.
	defer func() {
		if recover() != nil {
			why := message.New("The page failed at this. What you typed is kept.")
			page := templates.Failure(views.Frame{Home: home, Offline: true}, why, message.Text{}, request.Draft.Typed())
			answer, err = answerOf(ctx, actions.Reply{Status: http.StatusInternalServerError, View: page})
		}
	}()
	reply := e.page.Do(ctx, request)
	if reply.Repost || reply.Location != "" && !call.Scripted {
		call.Path = reply.Location
		return e.Answer(call)
	}
	return answerOf(ctx, reply)
}

func answerOf(ctx context.Context, reply actions.Reply) (Answer, error) {
	var body bytes.Buffer
	err := reply.Write(ctx, &body)
	return Answer{Status: cmp.Or(reply.Status, http.StatusOK), Headers: reply.Headers(), Body: body.Bytes()}, err
}

func requestOf(call Call) (actions.Request, error) {
	request := actions.Request{Posted: true, Upload: call.Upload, Scripted: call.Scripted, Home: home, Log: noLog{}}
	address, err := url.Parse(call.Path)
	if err != nil {
		return request, err
	}
	request.Action, request.Query = address.Path[strings.LastIndex(address.Path, "/")+1:], address.Query()
	request.Form, err = url.ParseQuery(call.Form)
	request.Draft = form.Parse(request.Form)
	return request, err
}

type noLog struct{}

func (noLog) Info(string, ...any) {}
