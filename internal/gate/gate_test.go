package gate

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestTokens(t *testing.T) {
	first, second := newGate(t, Config{}).RandomToken(), newGate(t, Config{}).RandomToken()
	if bits, err := base64.RawURLEncoding.DecodeString(first); err != nil || len(bits)*8 != 256 || first == second {
		t.Errorf("random tokens: %q and %q", first, second)
	}
	if _, err := New(Config{Token: strings.Repeat("é", 15)}); !errors.Is(err, ErrShortToken) {
		t.Errorf("15 characters: %v", err)
	}
	if shown := newGate(t, Config{Token: strings.Repeat("x", 16)}).RandomToken(); shown != "" {
		t.Errorf("a configured token is given out: %q", shown)
	}
}

func TestBearerTakesOnlyTheToken(t *testing.T) {
	g := newGate(t, Config{Token: testToken})
	for header, want := range map[string]int{
		"Bearer " + testToken: 200, "bearer  " + testToken: 200,
		"": 401, "Bearer": 401, testToken: 401, "Basic " + testToken: 401,
		"Bearer " + testToken + "x": 401, "Bearer " + testToken[:20]: 401, "Bearer " + g.NewCode(): 401,
	} {
		if got := statusOf(g.Bearer(request("GET", "/", "Authorization", header))); got != want {
			t.Errorf("%q: got %d, want %d", header, got, want)
		}
	}
	if g.Bearer(signIn(t, g, testToken)) == nil {
		t.Error("the API takes a cookie")
	}
}

// signIn returns the browser's next request: for home, with the cookie.
func signIn(t *testing.T, g *Gate, tokenOrCode string) *http.Request {
	t.Helper()
	w := httptest.NewRecorder()
	home, err := g.SignIn(w, request("GET", "/config"), tokenOrCode)
	if err != nil {
		t.Fatal(err)
	}
	pair, _, _ := strings.Cut(w.Header().Get("Set-Cookie"), ";")
	return request("GET", home, "Cookie", pair)
}

func signInStatus(g *Gate, tokenOrCode string) int {
	_, err := g.SignIn(httptest.NewRecorder(), request("GET", "/config"), tokenOrCode)
	return statusOf(err)
}

func signedIn(g *Gate, r *http.Request) bool {
	_, err := g.Session(r)
	return err == nil
}

func TestCookie(t *testing.T) {
	for name, c := range map[string]struct {
		config Config
		secure bool
	}{
		"local":            {Config{Prefix: "/config"}, false},
		"TLS":              {Config{Remote: true, TLS: true}, true},
		"behind TLS":       {Config{Prefix: "/a/b", PublicURL: publicURL}, true},
		"behind plaintext": {Config{PublicURL: &url.URL{Scheme: "http", Host: "box"}}, false},
	} {
		g, w := newGate(t, c.config), httptest.NewRecorder()
		home, _ := g.SignIn(w, request("GET", "/", "X-Forwarded-Proto", "https"), " "+g.RandomToken()+"\n")
		cookie, err := http.ParseSetCookie(w.Header().Get("Set-Cookie"))
		if err != nil {
			t.Fatal(err)
		}
		if guarded := cookie.HttpOnly && cookie.SameSite == http.SameSiteLaxMode; !guarded || cookie.Path != home || cookie.Secure != c.secure {
			t.Errorf("%s: %v", name, cookie)
		}
		if random, ok := strings.CutPrefix(home, c.config.Prefix+"/s/"); !ok || len(random) < 26 {
			t.Errorf("%s: home is %q", name, home)
		}
	}
}

func TestACodeWorksOnceAndBriefly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newGate(t, Config{Token: testToken})
		used, unused := g.NewCode(), g.NewCode()
		if first, second := signInStatus(g, used), signInStatus(g, used); first != 200 || second != 401 {
			t.Errorf("first use %d, second use %d", first, second)
		}
		time.Sleep(codeLifetime)
		if status := signInStatus(g, unused); status != 401 {
			t.Errorf("a late code: %d", status)
		}
	})
}

func TestSessionsExpireOnTheServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newGate(t, Config{Token: testToken})
		start := time.Now()
		left, used := signIn(t, g, testToken), signIn(t, g, testToken)
		for signedIn(g, used) && time.Since(start) < 2*sessionLifetime {
			time.Sleep(sessionIdleLimit / 2)
			if time.Since(start) == sessionIdleLimit && signedIn(g, left) {
				t.Error("an idle session lives on")
			}
		}
		if lasted := time.Since(start); lasted != sessionLifetime {
			t.Errorf("a busy session lasted %v", lasted)
		}
	})
}

func TestSignOutVoidsCopiesOfThatCookieAlone(t *testing.T) {
	g := newGate(t, Config{Token: testToken})
	laptop, phone := signIn(t, g, testToken), signIn(t, g, testToken)
	w := httptest.NewRecorder()
	g.SignOut(w, laptop)
	if signedIn(g, laptop) || !signedIn(g, phone) || !strings.Contains(w.Header().Get("Set-Cookie"), "Max-Age=0") {
		t.Errorf("laptop %v, phone %v, %v", signedIn(g, laptop), signedIn(g, phone), w.Header())
	}
	w = httptest.NewRecorder()
	g.SignOut(w, request("POST", "/s/guess/sign-out"))
	if len(w.Header()) > 0 {
		t.Errorf("an anonymous sign-out is told %v", w.Header())
	}
}

func TestSigningInAgainEndsTheBrowsersEarlierSession(t *testing.T) {
	for _, prefix := range []string{"", "/config"} {
		g := newGate(t, Config{Token: testToken, Prefix: prefix})
		jar, _ := cookiejar.New(nil)
		visit := func(path string) (*http.Request, *url.URL) {
			r, address := request("GET", path), &url.URL{Scheme: "http", Host: "localhost", Path: path}
			for _, cookie := range jar.Cookies(address) {
				r.AddCookie(cookie)
			}
			return r, address
		}
		enter := func() *http.Request {
			w := httptest.NewRecorder()
			r, address := visit(cmp.Or(prefix, "/"))
			home, err := g.SignIn(w, r, testToken)
			if err != nil {
				t.Fatal(err)
			}
			jar.SetCookies(address, w.Result().Cookies())
			r, _ = visit(home)
			return r
		}
		elsewhere, first, second := signIn(t, g, testToken), enter(), enter()
		if !signedIn(g, second) {
			t.Fatal("the second sign-in failed")
		}
		g.SignOut(httptest.NewRecorder(), second)
		if signedIn(g, first) || signedIn(g, second) || !signedIn(g, elsewhere) {
			t.Errorf("under %q, signed in: first %v, second %v, another browser %v", prefix, signedIn(g, first), signedIn(g, second), signedIn(g, elsewhere))
		}
	}
}

func TestASessionNeedsItsPathAndItsCookie(t *testing.T) {
	g, other := newGate(t, Config{Token: testToken}), newGate(t, Config{Token: testToken})
	good := signIn(t, g, testToken)
	home, cookie := good.URL.Path, good.Header.Get("Cookie")
	if !signedIn(g, request("GET", home+"review", "Cookie", cookie+"; configui=set-by-another-port")) {
		t.Error("another server's cookie of the same name ends the session")
	}
	for name, r := range map[string]*http.Request{
		"no cookie":            request("GET", home),
		"a forged cookie":      request("GET", home, "Cookie", "configui=forged"),
		"another run's cookie": request("GET", home, "Cookie", signIn(t, other, testToken).Header.Get("Cookie")),
		"another path":         request("GET", "/s/AAAAAAAAAAAAAAAAAAAAAAAAAA/", "Cookie", cookie),
		"part of the path":     request("GET", home[:len(home)-2], "Cookie", cookie),
		"the token":            request("GET", home, "Authorization", "Bearer "+testToken),
	} {
		if told, err := g.Session(r); told != "" || statusOf(err) != 401 || err.Error() != noSession().Error() {
			t.Errorf("%s: %q, %v", name, told, err)
		}
	}
}

func TestSessionsAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newGate(t, Config{Token: testToken})
		inUse := signIn(t, g, testToken)
		for range 2 * maxTickets {
			signIn(t, g, testToken)
			time.Sleep(time.Second)
			if !signedIn(g, inUse) {
				t.Fatal("newer sessions pushed out the one in use")
			}
		}
		if held := len(g.sessions.ids.live); held != maxTickets {
			t.Errorf("%d sessions are held", held)
		}
	})
}

func serve(t *testing.T, g *Gate) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if token := r.URL.Query().Get("token"); token == "" {
			_, err := g.Session(r)
			w.WriteHeader(statusOf(err))
			_, _ = io.WriteString(w, r.Header.Get("Cookie"))
		} else if home, err := g.SignIn(w, r, token); err == nil {
			http.Redirect(w, r, home, http.StatusSeeOther)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestOneBrowserAndTwoServersOnOneHost(t *testing.T) {
	jar, _ := cookiejar.New(nil)
	get := func(link string) (location string, status int, cookies string) {
		response, err := (&http.Client{Jar: jar}).Get(link)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		body, _ := io.ReadAll(response.Body)
		return response.Request.URL.String(), response.StatusCode, string(body)
	}
	first, second := newGate(t, Config{Prefix: "/config"}), newGate(t, Config{Prefix: "/config"})
	firstLink, secondURL := serve(t, first)+"/config?token="+first.RandomToken(), serve(t, second)
	firstTab, _, _ := get(firstLink)
	for _, path := range []string{"/", "/config", "/config/s/", "/config/s/guess/"} {
		if _, _, cookies := get(secondURL + path); strings.Contains(cookies, cookieName+"=") {
			t.Errorf("the other server gets %q at %s", cookies, path)
		}
	}
	secondTab, _, _ := get(secondURL + "/config?token=" + second.RandomToken())
	if again, _, _ := get(firstLink); again != firstTab {
		t.Errorf("signing in again moves the page from %s to %s", firstTab, again)
	}
	for _, tab := range []string{firstTab, secondTab} {
		if _, status, cookies := get(tab); status != http.StatusOK || strings.Count(cookies, "configui=") != 1 {
			t.Errorf("%s: %d with %q", tab, status, cookies)
		}
	}
}

func TestOnlyTheOwnerCountsAsActivity(t *testing.T) {
	var activity, owners int
	g := newGate(t, Config{Token: testToken, OnActivity: func() { activity++ }, OnOwner: func(*http.Request) { owners++ }})
	if g.Admit(request("GET", "/")) != nil || signInStatus(g, "wrong") != 401 || signedIn(g, request("GET", "/s/x/")) || activity+owners > 0 {
		t.Fatalf("not signed in: %d, %d", activity, owners)
	}
	if !signedIn(g, signIn(t, g, testToken)) || g.Bearer(request("GET", "/", "Authorization", "Bearer "+testToken)) != nil || activity != 3 || owners != 3 {
		t.Errorf("the owner: %d, %d", activity, owners)
	}
}

func TestLogNamesPeersAndRationsRefusals(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log bytes.Buffer
		g := newGate(t, Config{Log: slog.New(slog.NewTextHandler(&log, nil))})
		for range 1000 {
			signInStatus(g, "nearly-the-token")
		}
		home := signIn(t, g, g.RandomToken()).URL.Path
		time.Sleep(refusalLineEvery)
		_ = g.Admit(request("GET", "/?token="+g.RandomToken(), "X-Forwarded-For", "10.0.0.1, 203.0.113.9"))

		for _, want := range []string{`"wrong token" peer=127.0.0.1`, `"signed in" peer=127.0.0.1 with=token`, "forwarded_for=203.0.113.9", "unlogged_before=980"} {
			if !strings.Contains(log.String(), want) {
				t.Errorf("the log lacks %s", want)
			}
		}
		for _, secret := range []string{g.RandomToken(), "nearly-the-token", home} {
			if strings.Contains(log.String(), secret) {
				t.Errorf("the log holds %s", secret)
			}
		}
		if lines := strings.Count(log.String(), "\n"); lines != refusalLines+2 {
			t.Errorf("%d lines", lines)
		}
	})
}
