package handlers

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"configui/internal/edit"
	"configui/internal/secret"
	"configui/internal/setup"

	"github.com/labstack/echo/v4"
)

func ping(c echo.Context) error {
	return c.JSON(http.StatusOK, struct {
		OK bool `json:"ok"`
	}{true})
}

func (s *server) getSchema(c echo.Context) error {
	stored, err := s.Project.Load()
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, stored.Outline())
}

func (s *server) getStatus(c echo.Context) error {
	stored, err := s.Project.Load()
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, stored.Report())
}

type valuesReply struct {
	Revision string            `json:"revision"`
	Values   map[string]string `json:"values"`
	Withheld []string          `json:"withheld"` // keys that hold a secret, or that one flows into
	// Unresolved keys name something outside the file, so their values are given with the references.
	Unresolved []string `json:"unresolved,omitempty"`
}

func (s *server) getValues(c echo.Context) error {
	stored, err := s.Project.Load()
	if err != nil {
		return err
	}
	reply := valuesReply{Revision: stored.Revision, Values: map[string]string{}, Withheld: []string{}}
	for _, setting := range stored.Settings() {
		switch key := setting.Field.Key; {
		case setting.State == edit.Unset:
		case setting.Secret && setting.State == edit.Filled, setting.HasPassword, strings.Contains(setting.Resolved, secret.Mask):
			reply.Withheld = append(reply.Withheld, key)
		case setting.Incomplete:
			reply.Values[key], reply.Unresolved = setting.Text, append(reply.Unresolved, key)
		case setting.Expands:
			reply.Values[key] = setting.Resolved
		default:
			reply.Values[key] = setting.Text
		}
	}
	return c.JSON(http.StatusOK, reply)
}

type versionReply struct {
	ID      string        `json:"id"`
	Time    time.Time     `json:"time"`
	Changes []changeReply `json:"changes"`
}

type changeReply struct {
	Key     string              `json:"key"`
	Kind    edit.DifferenceKind `json:"kind"`
	Before  string              `json:"before"`
	After   string              `json:"after"`
	Cause   setup.Cause         `json:"cause,omitempty"`
	Follows string              `json:"follows,omitempty"`
}

func changesOf(differences []edit.Difference) []changeReply {
	changes := []changeReply{}
	for _, d := range differences {
		changes = append(changes, changeReply{d.Key, d.Kind, d.Before, d.After, d.Cause, cmp.Or(d.Follows, d.Through)})
	}
	return changes
}

func (s *server) getHistory(c echo.Context) error {
	versions, err := s.Project.History()
	if err != nil {
		return err
	}
	reply := struct {
		Versions []versionReply `json:"versions"`
	}{[]versionReply{}}
	for _, version := range versions {
		reply.Versions = append(reply.Versions, versionReply{version.ID, version.Time, changesOf(version.Differences)})
	}
	return c.JSON(http.StatusOK, reply)
}
