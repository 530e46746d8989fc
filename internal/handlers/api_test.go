package handlers

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"configui/internal/envfile"
)

func decoded[Reply any](a answer) (reply Reply) {
	a.Helper()
	if err := json.Unmarshal([]byte(a.body), &reply); err != nil {
		a.Fatal(err)
	}
	return reply
}

func TestValuesWithholdSecrets(t *testing.T) {
	s := serve(t, template, stored)
	s.api(http.MethodGet, "/values", "").is(http.StatusOK, `"values":{"PORT":"3000","TITLE":"Shop"}`, `"withheld":["API_KEY","DATABASE_URL","LINK"]`).lacks("OWN")
}

func TestValuesKeepAReferenceThatTheFileCannotResolve(t *testing.T) {
	s := serve(t, template, "TITLE=${HOME}/data\n")
	s.api(http.MethodGet, "/values", "").is(http.StatusOK, `"TITLE":"${HOME}/data"`, `"unresolved":["TITLE"]`)
}

func TestARefusedEditChangesNothing(t *testing.T) {
	s := serve(t, template, stored)
	for body, status := range map[string]int{
		`{"set": {"TITLE": "x", "PORT": "80a"}}`:      http.StatusUnprocessableEntity,
		`{"unset": ["OWN"]}`:                          http.StatusUnprocessableEntity,
		`{"set": {"TITLE": null}}`:                    http.StatusBadRequest,
		`{"set": {"PORT": 80}}`:                       http.StatusBadRequest,
		`{"sett": {"TITLE": "x"}}`:                    http.StatusBadRequest,
		`{"set": {"TITLE": "x"}, "unset": ["TITLE"]}`: http.StatusBadRequest,
		"{\"set\": {\"TITLE\": \"caf\xe9\"}}":         http.StatusBadRequest,
		`{"set": {"TITLE": "x"}} {}`:                  http.StatusBadRequest,
		`{"set": {"API_KEY": "x"}, "dry_run": true}`:  http.StatusOK,
	} {
		s.api(http.MethodPut, "/values", body).is(status).lacks(storedSecret)
	}
	s.wantEnv(stored)
}

func TestEditsMergeOrConflictByKey(t *testing.T) {
	s := serve(t, template, stored)
	revision := decoded[valuesReply](s.api(http.MethodGet, "/values", "")).Revision
	byHand := strings.Replace(stored, "3000", "4000", 1)
	s.write(".env", byHand)
	s.api(http.MethodPut, "/values", `{"set": {"PORT": "5000"}, "revision": "`+revision+`"}`).is(http.StatusConflict, `"errors":{"PORT"`)
	s.api(http.MethodPut, "/values", `{"set": {"TITLE": "New"}, "revision": "`+revision+`"}`).is(http.StatusOK, `"saved":true`)
	s.wantEnv(strings.Replace(byHand, "Shop", "New", 1))
}

func TestARestoreCanBeUndone(t *testing.T) {
	s := serve(t, template, stored)
	saved := decoded[editReply](s.api(http.MethodPut, "/values", `{"set": {"API_KEY": "k4j5h6g7"}}`).is(http.StatusOK))
	s.api(http.MethodGet, "/history", "").is(http.StatusOK, saved.Version, "API_KEY").lacks(storedSecret).lacks("k4j5h6g7")
	restored := decoded[editReply](s.api(http.MethodPost, "/history/"+saved.Version+"/restore", "").is(http.StatusOK))
	s.wantEnv(stored)
	s.api(http.MethodPost, "/history/"+restored.Version+"/undo", "").is(http.StatusOK)
	s.wantEnv(strings.Replace(stored, storedSecret, "k4j5h6g7", 1))
	s.api(http.MethodPost, "/history/none/restore", "").is(http.StatusNotFound)
}

const linkedTemplate = "TITLE=\nSECRET_KEY_BASE=changeme\nPOSTGRES_PASSWORD=sample\nDATABASE_URL=postgres://app:sample@db/app\n"

func (s *site) storedValue(key string) string {
	s.Helper()
	raw, err := os.ReadFile(filepath.Join(s.dir, ".env"))
	s.must(err)
	return envfile.Common().Read(envfile.Parse(string(raw)))[key].Text
}

func TestAFirstFileGetsItsSecretsUnlessTheSamplesAreKept(t *testing.T) {
	s := serve(t, linkedTemplate, "")
	reply := s.api(http.MethodPut, "/values", `{"set": {"TITLE": "x"}}`).is(http.StatusOK, `"cause":"made"`)
	made := s.storedValue("SECRET_KEY_BASE")
	if reply.lacks(made); len(made) < 64 {
		t.Errorf("the secret has %d characters", len(made))
	}
	s = serve(t, linkedTemplate, "")
	s.api(http.MethodPut, "/values", `{"keep_samples": true}`).is(http.StatusOK)
	s.wantEnv(linkedTemplate)
}

func TestGenerateAndLinks(t *testing.T) {
	s := serve(t, linkedTemplate, linkedTemplate)
	s.api(http.MethodPut, "/values", `{"generate": ["SECRET_KEY_BASE"]}`).is(http.StatusOK).lacks(s.storedValue("SECRET_KEY_BASE"))
	s.api(http.MethodPut, "/values", `{"generate": ["TITLE"]}`).is(http.StatusUnprocessableEntity)
	s.api(http.MethodPut, "/values", `{"generate": ["TITLE"], "unset": ["TITLE"]}`).is(http.StatusBadRequest)
	s.api(http.MethodPut, "/values", `{"set": {"TITLE": "x"}, "hash": ["TITEL"]}`).is(http.StatusBadRequest)

	const edit = `"set": {"POSTGRES_PASSWORD": "k4j5h6g7"}, "force": ["POSTGRES_PASSWORD", "DATABASE_URL"]`
	s.api(http.MethodPut, "/values", `{"only": true, "dry_run": true, `+edit+`}`).is(http.StatusOK).lacks(`"follows"`)
	s.api(http.MethodPut, "/values", `{`+edit+`}`).is(http.StatusOK, `"cause":"follows","follows":"POSTGRES_PASSWORD"`).lacks("k4j5h6g7")
	if got := s.storedValue("DATABASE_URL"); got != "postgres://app:k4j5h6g7@db/app" {
		t.Errorf("the URL is %s", got)
	}
}
