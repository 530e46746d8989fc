package handlers

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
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
