package handlers

import (
	"bytes"
	"fmt"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
)

const (
	template = "TITLE=\nPORT=3000\nAPI_KEY=\nDATABASE_URL=\nLINK=\n"
	stored   = "TITLE=Shop\nPORT=3000\nAPI_KEY=" + storedSecret + "\nDATABASE_URL=postgres://me:" + storedSecret + "@db/x\nLINK=a-${API_KEY}\nOWN=" + storedSecret + "\n"
)

func TestNoPageOrLogHoldsAStoredSecret(t *testing.T) {
	s := serve(t, template, stored)
	draft := url.Values{"v..TITLE": {"${API_KEY}${OWN}"}, "x.TITLE": {"on"}, "v..DATABASE_URL": {"postgres://me@other/x"}, "p.DATABASE_URL": {""}, "m.API_KEY": {"unset"}}
	draft["force"] = []string{"TITLE", "API_KEY", "LINK", "DATABASE_URL"}
	for _, page := range []string{"", "verdict", "review", "loaders", "import", "save", "history"} {
		s.post(page, nil).is(http.StatusOK).lacks(storedSecret)
		s.post(page, draft).is(http.StatusOK).lacks(storedSecret)
	}
	s.post("reveal", url.Values{"key": {"DATABASE_URL"}}).is(http.StatusOK, `"value":"`+storedSecret)
	s.post("reveal", url.Values{"key": {"OWN"}}).is(http.StatusNotFound)
	s.post("download", nil).is(http.StatusOK, storedSecret)
	log := answer{T: t, path: "the log", body: s.log.String()}
	log.is(0, "revealed", "downloaded", "saved", "peer=127.0.0.1", "DATABASE_URL").lacks(storedSecret).lacks(token)
}

func TestADamagedOrOversizedFormChangesNothing(t *testing.T) {
	s := serve(t, template, stored)
	s.send(http.MethodPost, s.home+"save", "application/x-www-form-urlencoded", "v..TITLE=%zz").is(http.StatusBadRequest)
	s.post("save", url.Values{"v..TITLE": {strings.Repeat("x", maxBody)}}).is(http.StatusRequestEntityTooLarge, "8 MiB")
	s.post("save", url.Values{"v..OWN": {"x"}, "v..TITLE": {"x"}}).is(http.StatusUnprocessableEntity, "OWN")
	s.wantEnv(stored)
}

func TestAFormOfMoreThanTenThousandFieldsSaves(t *testing.T) {
	var lines strings.Builder
	fields := url.Values{}
	for n := range 12_000 {
		fmt.Fprintf(&lines, "K%d=\n", n)
		fields.Set(fmt.Sprint("v..K", n), "")
	}
	s := serve(t, lines.String(), lines.String())
	fields.Set("v..K7", "seven")
	s.post("save", fields).is(http.StatusOK)
	s.wantEnv(strings.Replace(lines.String(), "K7=\n", "K7=seven\n", 1))
}

func TestADraftOutlivesItsSession(t *testing.T) {
	s := serve(t, template, stored)
	s.post("sign-out", nil).is(http.StatusOK, "Sign in")
	asked := s.post("save", url.Values{"v..TITLE": {"Typed"}}).is(http.StatusUnauthorized, "What you typed is kept").lacks("Shop")
	signIn := func(from answer, with string) answer {
		return s.send(http.MethodPost, "/config/sign-in", "application/x-www-form-urlencoded", from.carried("token", with).Encode())
	}
	review := signIn(signIn(asked, "wrong").is(http.StatusUnauthorized), token).is(http.StatusOK, "Review", "Typed").lacks(token)
	s.wantEnv(stored)
	s.home = strings.TrimSuffix(review.path, "review")
	s.post("save", review.carried()).is(http.StatusOK, "Saved")
	s.wantEnv(strings.Replace(stored, "Shop", "Typed", 1))
}

func TestABrokenProjectKeepsTheDraft(t *testing.T) {
	s := serve(t, template, stored)
	s.write(".env", "A=\x00")
	failed := s.post("save", url.Values{"v..TITLE": {"Typed"}}).is(http.StatusInternalServerError, ".env")
	s.write(".env", stored)
	s.post("", failed.carried()).is(http.StatusOK, "Typed")
}

func TestAGeneratedSecretAsksBeforeItReplacesOne(t *testing.T) {
	s := serve(t, "# Make one with openssl rand -hex 32\nSECRET_KEY=\n", "SECRET_KEY="+storedSecret+"\n")
	asked := s.post("save", url.Values{"v..SECRET_KEY": {strings.Repeat("ab", 32)}, "m.SECRET_KEY": {"generated"}}).is(http.StatusUnprocessableEntity, "I understand")
	s.wantEnv("SECRET_KEY=" + storedSecret + "\n")
	s.post("save", asked.carried("force", "SECRET_KEY")).is(http.StatusOK)
	s.wantEnv("SECRET_KEY=" + strings.Repeat("ab", 32) + "\n")
}

func TestAnUploadIsReviewedThenSaved(t *testing.T) {
	s := serve(t, template, stored)
	upload := func(content string) answer {
		var body bytes.Buffer
		parts := multipart.NewWriter(&body)
		file, err := parts.CreateFormFile("file", "old.env")
		s.must(err)
		_, err = file.Write([]byte(content))
		s.must(err)
		s.must(parts.Close())
		return s.send(http.MethodPost, s.home+"upload", parts.FormDataContentType(), body.String())
	}
	upload("TITLE=a\nPORT='never closed\n").is(http.StatusUnprocessableEntity, "2")
	upload(strings.Repeat("#", 5<<20)).is(http.StatusUnprocessableEntity, "4 MiB")
	review := upload("\xef\xbb\xbfTITLE='Old shop'\r\nSTRAY=1\r\n").is(http.StatusOK, "Old shop", "STRAY")
	s.wantEnv(stored)
	s.post("save", review.carried()).is(http.StatusOK)
	s.wantEnv(strings.Replace(stored, "Shop", "'Old shop'", 1))
}

func TestAConnectionTestContactsOnlyTheHostThatWasNamedAndTrusted(t *testing.T) {
	var calls atomic.Int32
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		fmt.Fprint(w, `{"data": [{"id": "small"}]}`)
	}))
	defer other.Close()
	host := other.Listener.Addr().String()
	s := serve(t, "OPENAI_BASE_URL=\nOPENAI_API_KEY=\nOPENAI_MODEL=\n", "OPENAI_BASE_URL=http://127.0.0.2:9/v1\nOPENAI_API_KEY="+storedSecret+"\n")
	draft := url.Values{"v..OPENAI_BASE_URL": {other.URL + "/v1"}}
	_, rest, _ := strings.Cut(s.post("verdict", draft).body, `data-probe=\"`)
	id, _, _ := strings.Cut(rest, `\"`)
	test := func(request url.Values) answer {
		request.Set("id", id)
		draft.Set("test", request.Encode())
		return s.post("test", draft)
	}
	test(url.Values{"host": {"127.0.0.2:9"}, "confirmed": {"on"}}).is(http.StatusOK, "The address has changed")
	test(url.Values{"host": {host}}).is(http.StatusOK, "Send it to "+host)
	if calls.Load() != 0 {
		t.Fatal("the other host was contacted unasked")
	}
	test(url.Values{"host": {host}, "confirmed": {"on"}}).is(http.StatusOK, `<option value="small"`).lacks(storedSecret)
}

func TestFinishWaitsUntilTheCommandCanStart(t *testing.T) {
	var finished atomic.Bool
	s := serve(t, "# @required\nNAME=\n", "NAME=\n", func(config *Config) {
		config.Command, config.Finish = "app", func() { finished.Store(true) }
	})
	s.post("finish", nil).is(http.StatusUnprocessableEntity, "app cannot start")
	review := s.post("finish", url.Values{"v..NAME": {"x"}}).is(http.StatusOK, "Save and start app")
	if finished.Load() {
		t.Fatal("finished too early")
	}
	s.post("save", review.carried("finish", "on")).is(http.StatusOK, "app is starting")
	if !finished.Load() {
		t.Error("did not finish")
	}
}
