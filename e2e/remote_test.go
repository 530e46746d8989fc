package e2e

import (
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io/fs"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"configui/internal/testenv"
)

const (
	remoteTemplate = "# Shown on top.\nTITLE=My site\n\nAPI_KEY=\n"
	remoteToken    = "a-token-chosen-by-a-person"
	remoteSecret   = "k8d7f6g5h4j3-typed-remotely"
)

// fillAndReview types a title and a secret into the full form, and opens the review.
func fillAndReview(b *tab) {
	b.t.Helper()
	home, _, _ := strings.Cut(b.location(), "?")
	b.open(home + "?show=all")
	b.typeInto(`[name$=".API_KEY"]:is(textarea, input:not([type=hidden], [type=checkbox]))`, remoteSecret)
	b.typeInto(`[name$=".TITLE"]:is(textarea, input:not([type=hidden], [type=checkbox]))`, "Far-away")
	b.click("#review")
}

func expectFilled(t testing.TB, file string) {
	t.Helper()
	if want := "# Shown on top.\nTITLE=Far-away\n\nAPI_KEY=" + remoteSecret + "\n"; file != want {
		t.Errorf("got %q, want %q", file, want)
	}
}

func saveAndClose(b *tab, p *project, server *process) {
	b.t.Helper()
	fillAndReview(b)
	b.click("#save")
	b.waitForText("ready to start")
	expectFilled(b.t, p.read(".env"))
	b.follow("#finish")
	if status := server.wait(); status != 0 {
		b.t.Errorf("exit status %d", status)
	}
	b.forgive("icon.svg") // browsers fetch it late, when the server may have stopped
	log := server.output()
	if !strings.Contains(log, "saved peer=127.0.0.1 keys=") || strings.Contains(log, remoteSecret) || strings.Contains(log, remoteToken) {
		b.t.Error("the log must name the peer and the keys, and no secret")
	}
}

func TestRemoteOverTLS(t *testing.T) {
	b, p := newTab(t), newProject(t, remoteTemplate)
	server := p.start("serve", "--remote", "--allow-host", "lan.test")
	link, err := url.Parse(server.link)
	must(t, err)
	if link.Scheme != "https" || link.Hostname() != "lan.test" {
		t.Fatalf("the link is %s", link)
	}

	// What a person does at the browser's warning: trust nothing but the printed fingerprint.
	conn, err := tls.Dial("tcp", "127.0.0.1:"+link.Port(), &tls.Config{InsecureSkipVerify: true})
	must(t, err)
	served := sha256.Sum256(conn.ConnectionState().PeerCertificates[0].Raw)
	must(t, conn.Close())
	if !strings.Contains(strings.ReplaceAll(server.output(), ":", ""), fmt.Sprintf("%X", served)) {
		t.Errorf("the served certificate's fingerprint is %X", served)
	}

	b.acceptCertificates()
	b.open(strings.Replace(server.link, "lan.test", "rebound.test", 1))
	b.waitForText("--allow-host")
	b.forgive("rebound.test")
	b.open(server.link)
	if strings.Contains(b.location(), "token") {
		t.Errorf("the address bar shows %s", b.location())
	}
	saveAndClose(b, p, server)
}

func TestBehindNginxUnderAPrefix(t *testing.T) {
	b, p := newTab(t), newProject(t, remoteTemplate)
	upstream, front := freeAddress(t), freeAddress(t)
	startNginx(t, front, upstream)
	public := "https://" + strings.Replace(front, "127.0.0.1", "proxy.test", 1) + "/setup"
	p.environ = append(p.environ, "CONFIG_UI_SETUP_TOKEN="+remoteToken)
	server := p.start("serve", "--listen", upstream, "--public-url", public)
	if server.link != public {
		t.Fatalf("the link is %s", server.link)
	}

	b.acceptCertificates()
	b.open(server.link)
	b.typeInto("#token", "not-the-token")
	b.follow("#sign-in")
	b.waitForText("That token is wrong")
	b.typeInto("#token", remoteToken)
	b.follow("#sign-in")
	if !strings.HasPrefix(b.location(), public+"/s/") {
		t.Fatalf("signing in leads to %s", b.location())
	}
	saveAndClose(b, p, server)
}

func TestAProxyIsRefusedWhileLocalhostOnly(t *testing.T) {
	b, p := newTab(t), newProject(t, remoteTemplate)
	upstream, front := freeAddress(t), freeAddress(t)
	startNginx(t, front, upstream)
	server := p.start("serve", "--listen", upstream, "--path-prefix", "/setup")
	b.acceptCertificates()
	b.open(strings.Replace(server.link, "http://"+upstream, "https://"+front, 1))
	b.waitForText("--public-url")
	b.forgive(front)
}

const nginxConfig = `daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    server {
        listen %s ssl;
        ssl_certificate site.pem;
        ssl_certificate_key site.pem;
        %s
    }
}
`

// startNginx ends TLS in front of upstream, with the location block that the manual shows.
func startNginx(t *testing.T, address, upstream string) {
	t.Helper()
	program := testenv.Program(t, "nginx", "/usr/sbin/nginx")
	manual, err := os.ReadFile("../docs/remote.md")
	must(t, err)
	location := regexp.MustCompile("(?s)```nginx\n(.*?)```").FindStringSubmatch(string(manual))[1]

	lender := httptest.NewTLSServer(nil)
	lender.Close()
	certificate := lender.TLS.Certificates[0]
	key, err := x509.MarshalPKCS8PrivateKey(certificate.PrivateKey)
	must(t, err)
	site := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Certificate[0]}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)

	dir := t.TempDir()
	config := fmt.Appendf(nil, nginxConfig, address, strings.Replace(location, "127.0.0.1:8765", upstream, 1))
	must(t, os.WriteFile(filepath.Join(dir, "site.pem"), site, 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "nginx.conf"), config, 0o600))
	nginx := startProcess(t, exec.Command(program, "-p", dir, "-c", "nginx.conf", "-e", "stderr"))
	listening := func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	}
	if !eventually(func() bool { return nginx.ended() || listening() }) || nginx.ended() {
		t.Fatal("nginx did not start")
	}
}

// diskState describes every file and folder under root.
func diskState(t *testing.T, root string) map[string]string {
	t.Helper()
	state := map[string]string{}
	must(t, filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			state[path] = fmt.Sprint(info.Mode(), info.Size(), info.ModTime())
		}
		return err
	}))
	return state
}

func TestDownloadOnlyLeavesTheDiskAlone(t *testing.T) {
	b, p := newTab(t), newProject(t, remoteTemplate)
	p.write(".env", "TITLE=stored-on-the-server\nEXTRA=stored-on-the-server\n")
	p.environ = append(p.environ, "TMPDIR="+p.home)
	before := diskState(t, filepath.Dir(p.dir))
	server := p.start("serve", "--download-only")

	b.open(server.link)
	fillAndReview(b)
	expectFilled(t, b.download())
	if evaluate[bool](b, `!!document.querySelector("#save")`) {
		t.Error("the review offers to save")
	}
	next := visit(t, server.link)
	if page := evaluate[string](next, `fetch("?show=all").then(reply => reply.text())`); !strings.Contains(page, "My site") ||
		strings.Contains(page, "Far-away") || strings.Contains(page, "stored-on-the-server") {
		t.Errorf("the next visitor must see the template's values alone, but gets\n%s", page)
	}
	if status := server.stop(); status != 0 {
		t.Errorf("exit status %d", status)
	}
	if after := diskState(t, filepath.Dir(p.dir)); !maps.Equal(before, after) {
		t.Errorf("before: %v\nafter: %v", before, after)
	}
}

func TestAnotherPortNeverGetsTheSession(t *testing.T) {
	b, p := newTab(t), newProject(t, remoteTemplate)
	var mu sync.Mutex
	var received strings.Builder
	neighbour := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		dump, _ := httputil.DumpRequest(r, false)
		received.Write(dump)
		http.SetCookie(w, &http.Cookie{Name: "configui", Value: "planted", Path: "/"})
		fmt.Fprint(w, "<!doctype html><p>Another app")
	}))
	defer neighbour.Close()
	p.write(".env.example", "# See "+neighbour.URL+"/help\nTITLE=\n")
	p.write(".env", "TITLE=Shop\n")
	server := p.start("serve")
	b.open(server.link)
	home, err := url.Parse(b.location())
	must(t, err)

	evaluate[any](b, fmt.Sprintf(`location.assign(document.querySelector('a[href=%q]').href)`, neighbour.URL+"/help"))
	b.waitForText("Another app")
	for _, path := range []string{"/", "/config", "/config/", "/config/s/", "/config/s/guess/"} {
		b.open(neighbour.URL + path)
	}
	mu.Lock()
	seen := strings.ReplaceAll(received.String(), "configui=planted", "")
	mu.Unlock()
	if strings.Contains(seen, "configui=") || strings.Contains(seen, home.Path) || strings.Contains(seen, "token") {
		t.Errorf("the other server received\n%s", seen)
	}

	// Even a neighbour that knew the path could not act for the person.
	evaluate[any](b, fmt.Sprintf(`document.body.appendChild(Object.assign(document.createElement("form"), {method: "post", action: %q})).submit()`,
		home.JoinPath("finish").String()))
	b.waitForText("sent by another site")
	b.open(home.String())
	b.waitForText("TITLE")
}

func TestSigningInAgainRevivesEveryTab(t *testing.T) {
	first, p := newTab(t), newProject(t, remoteTemplate)
	server := p.start("serve")
	first.open(server.link)
	fillAndReview(first)
	first.waitUntil(`document.querySelector("#save")`)
	status := func() int { return evaluate[int](first, `fetch("./").then(reply => reply.status)`) }

	second := first.sibling()
	second.open(server.link)
	second.click("[popovertarget=tools]")
	second.follow(`#tools [formaction="sign-out"]`)
	if got := status(); got != http.StatusUnauthorized {
		t.Errorf("after signing out in another tab: status %d", got)
	}
	second.open(server.link)
	first.front()
	first.click("#save")
	first.waitForText("ready to start")
	expectFilled(t, p.read(".env"))
}

func TestTheLinkWorksFromAnotherSite(t *testing.T) {
	b, p := newTab(t), newProject(t, remoteTemplate)
	server := p.start("serve")
	logViewer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><a href="%s">Sign in</a>`, server.link)
	}))
	defer logViewer.Close()
	b.open(strings.Replace(logViewer.URL, "127.0.0.1", "logs.test", 1))
	b.follow("a")
	b.waitUntil(`document.querySelector("#editor")`)
}
