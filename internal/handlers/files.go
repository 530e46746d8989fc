package handlers

import (
	"net/http"
	"net/url"

	"configui/internal/message"
	"configui/internal/probe"
	"configui/internal/store"
	"configui/web/actions"
	"configui/web/views"

	"github.com/labstack/echo/v4"
)

// ownFile is the ID of Config.Project, whose editor is the session's own path.
const ownFile = ""

// addPages makes a page for each file that is served. A request names one by its ID, never by a path.
func (s *server) addPages() {
	s.pages = map[string]*actions.Page{}
	if s.Project != nil {
		s.pages[ownFile] = s.newPage(s.Project)
	}
	for _, member := range s.Members {
		if member.Project != nil && member.Project != s.Project {
			s.pages[member.ID] = s.newPage(member.Project)
		}
	}
}

func (s *server) newPage(project *store.Project) *actions.Page {
	linked := store.Linked{Project: project, Members: s.Members}
	page := &actions.Page{Project: linked, Disk: linked, Dial: probe.Run, Path: project.EnvPath}
	// Whether a command may start depends on its own file.
	if project == s.Project || s.Command == "" {
		page.Finish, page.Command = s.Finish, s.Command
	}
	if s.LookAround {
		page.Around = project
	}
	if len(s.Members) > 1 {
		page.Files = s.files
	}
	return page
}

// files reads the state of each. The root is the session's path.
func (s *server) files(root string) []views.File {
	files := make([]views.File, len(s.Members))
	for i, member := range s.Members {
		files[i] = views.File{Name: member.Name, Template: member.Template}
		if _, err := member.Load(); err != nil {
			files[i].Failure = message.Of(err)
			continue
		}
		state := member.State()
		files[i].Exists, files[i].Errors, files[i].Warnings = state.Exists, state.Errors, state.Warnings
		if files[i].Home = root; member.Project != s.Project {
			files[i].Home = homeOfFile(root, member.ID)
		}
	}
	return files
}

func homeOfFile(root, id string) string {
	if id == ownFile {
		return root
	}
	return root + "f/" + url.PathEscape(id) + "/"
}

func noSuchFile() error {
	return actions.Failure{Status: http.StatusNotFound, Text: message.New("configui does not serve that file. Open the link that it printed to see those that it does.")}
}

// requireProject keeps the API to the folder's own file.
func (s *server) requireProject(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if s.Project == nil {
			return actions.Failure{Status: http.StatusNotFound, Text: message.New("This folder has no env file of its own. Start configui with --example FILE to use the API.")}
		}
		return next(c)
	}
}
