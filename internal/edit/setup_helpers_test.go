package edit_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"configui/internal/ahead"
	"configui/internal/compose"
	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/fields/read"
	"configui/internal/secret"
)

// stack is a project in memory. Its env is "" until there is a file.
type stack struct {
	template, services, env string
	packages                []string
}

func (st stack) open(t testing.TB) *edit.Snapshot {
	t.Helper()
	template := envfile.Parse(st.template)
	loaders, _ := envfile.Named("compose")
	sources := edit.Sources{
		Names: edit.Names{Env: ".env", Template: ".env.example"}, Template: template,
		TemplateSchema: ahead.Start(func() *fields.Schema { return read.Schema(template, nil) }),
		Raw:            []byte(st.env), Exists: st.env != "", Loaders: loaders, Packages: st.packages,
	}
	var err error
	if st.services != "" {
		files := fstest.MapFS{"compose.yaml": {Data: []byte("services:\n" + st.services)}}
		if sources.Compose, err = compose.Load(compose.Options{Files: []string{"compose.yaml"}, Read: files.ReadFile}); err != nil {
			t.Fatal(err)
		}
	}
	s, err := edit.Open(sources)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func (st stack) review(t testing.TB, e edit.Edit) *edit.Review {
	t.Helper()
	review, err := edit.Plan(st.open(t), e, edit.Facts{})
	if err != nil {
		t.Fatal(err)
	}
	return review
}

// after gives the project once an edit has gone through.
func (st stack) after(t testing.TB, e edit.Edit) stack {
	t.Helper()
	review := st.review(t, e)
	if len(review.Objections) > 0 {
		t.Fatalf("%v\nfor\n%s%s", review.Objections, st.template, st.services)
	}
	st.env = review.After.File.String()
	return st
}

// containerValue gives "service.NAME" as that container gets it, or the file's "KEY". A final "@" takes a URL's password.
func containerValue(s *edit.Snapshot, place string) string {
	place, ofURL := strings.CutSuffix(place, "@")
	value := s.Plain()[place]
	if service, name, found := strings.Cut(place, "."); found {
		container := s.Compose.Container(s.Compose.Service(service), s.Plain())
		if value = container.Environment[name].Text; name == "command" {
			words := strings.Fields(strings.Join(container.Command, " "))
			value = words[len(words)-1]
		}
	}
	if ofURL {
		return secret.Password(value)
	}
	return value
}

func problemAt(s *edit.Snapshot, key string) (said string) {
	for _, problem := range s.Problems() {
		if problem.Key == key {
			said += problem.Message.String()
		}
	}
	return said
}

func setting(key, value string) edit.Edit {
	return edit.Edit{Changes: []edit.Change{{Key: key, Value: value}}, ForceAll: true}
}

var firstRun = edit.Edit{Init: true, Setup: true}

const (
	appService      = "  app: {image: example/app, env_file: .env}\n"
	postgresService = "  db: {image: 'postgres:17', env_file: .env}\n"
	postgresKeys    = "POSTGRES_USER=notes\nPOSTGRES_PASSWORD=notespass\nDATABASE_URL=postgres://notes:notespass@db/notes\n"
	newPassword     = "Xk29fjQ0zLm4Tt81"
)
