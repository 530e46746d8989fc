package e2e

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"configui/internal/testenv"
)

// firefoxPreferences keep the browser to itself: it looks up no name, and so reaches nothing but the addresses of a test.
var firefoxPreferences = map[string]any{
	"marionette.port":                            0,
	"network.dns.disabled":                       true,
	"network.trr.mode":                           5,
	"network.proxy.type":                         0,
	"network.captive-portal-service.enabled":     false,
	"network.connectivity-service.enabled":       false,
	"services.settings.server":                   "data:,#remote-settings-dummy/v1",
	"app.update.disabledForTesting":              true,
	"app.normandy.enabled":                       false,
	"datareporting.policy.dataSubmissionEnabled": false,
	"datareporting.healthreport.uploadEnabled":   false,
	"dom.push.connection.enabled":                false,
	"extensions.update.enabled":                  false,
	"browser.safebrowsing.downloads.enabled":     false,
	"browser.download.folderList":                2,
	"browser.download.alwaysOpenPanel":           false,
}

// firefox drives Firefox over Marionette, whose messages are JSON arrays after their length and a colon.
type firefox struct {
	t         testing.TB
	conn      net.Conn
	replies   *bufio.Reader
	sent      int
	downloads string
}

func startFirefox(t testing.TB) *firefox {
	t.Helper()
	program := testenv.Program(t, "firefox-esr", "firefox")
	f, profile := &firefox{t: t, downloads: t.TempDir()}, t.TempDir()
	preferences := fmt.Sprintf("user_pref(\"browser.download.dir\", %q);\n", f.downloads)
	for name, value := range firefoxPreferences {
		preferences += fmt.Sprintf("user_pref(%q, %#v);\n", name, value)
	}
	must(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o600))
	cmd := exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", profile, "--window-size", "1280,900", "about:blank")
	cmd.Env = []string{"HOME=" + profile, "PATH=" + os.Getenv("PATH"), "MOZ_DISABLE_NONLOCAL_CONNECTIONS=1", "MOZ_CRASHREPORTER_DISABLE=1"}
	browser := startProcess(t, cmd)

	var port []byte
	if !eventually(func() bool {
		port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		return len(port) > 0
	}) {
		t.Fatal("Firefox never listened")
	}
	var err error
	f.conn, err = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
	must(t, err)
	f.replies = bufio.NewReader(f.conn)
	_, err = f.read() // its greeting
	must(t, err)
	f.do("WebDriver:NewSession", struct{}{}, nil)
	t.Cleanup(func() {
		_ = f.call("Marionette:Quit", map[string][]string{"flags": {"eForceQuit"}}, nil) // it is killed otherwise
		_ = f.conn.Close()
		eventually(browser.ended)
	})
	return f
}

func (f *firefox) read() ([]byte, error) {
	var length int
	if _, err := fmt.Fscanf(f.replies, "%d:", &length); err != nil {
		return nil, err
	}
	message := make([]byte, length)
	_, err := io.ReadFull(f.replies, message)
	return message, err
}

// call gives a command, and reads its value into result unless that is nil.
func (f *firefox) call(command string, parameters, result any) error {
	f.sent++
	request, err := json.Marshal([]any{0, f.sent, command, parameters})
	must(f.t, err)
	must(f.t, f.conn.SetDeadline(time.Now().Add(2*patience)))
	if _, err := fmt.Fprintf(f.conn, "%d:%s", len(request), request); err != nil {
		return err
	}
	message, err := f.read()
	if err != nil {
		return err
	}
	var failure struct{ Error, Message string }
	if err := json.Unmarshal(message, &[]any{nil, nil, &failure, &struct{ Value any }{result}}); err != nil {
		return err
	}
	if failure.Error != "" {
		return errors.New(failure.Error + ": " + failure.Message)
	}
	return nil
}

func (f *firefox) do(command string, parameters, result any) {
	f.t.Helper()
	must(f.t, f.call(command, parameters, result))
}

// retry repeats a step until the page is ready for it.
func (f *firefox) retry(what string, step func() error) {
	f.t.Helper()
	var err error
	if !eventually(func() bool { err = step(); return err == nil }) {
		shown, _ := f.bodyText()
		f.t.Fatalf("%s: %v\nThe tab shows %s", what, err, shown)
	}
}

// on gives a command for an element, once that is there and can take it.
func (f *firefox) on(selector, command, text string, result any) {
	f.t.Helper()
	f.retry(command+" "+selector, func() error {
		var element map[string]string
		if err := f.call("WebDriver:FindElement", map[string]string{"using": "css selector", "value": selector}, &element); err != nil {
			return err
		}
		return f.call(command, map[string]string{"id": element["element-6066-11e4-a52e-4f735466cecf"], "text": text}, result)
	})
}

func (f *firefox) open(link string) {
	f.t.Helper()
	f.do("WebDriver:Navigate", map[string]string{"url": link}, nil)
}

func (f *firefox) click(selector string) {
	f.t.Helper()
	f.on(selector, "WebDriver:ElementClick", "", nil)
}

func (f *firefox) typeInto(selector, text string) {
	f.t.Helper()
	f.on(selector, "WebDriver:ElementClear", "", nil)
	f.on(selector, "WebDriver:ElementSendKeys", text, nil)
}

// picture is an element as it is drawn.
func (f *firefox) picture(selector string) (png string) {
	f.t.Helper()
	f.on(selector, "WebDriver:TakeScreenshot", "", &png)
	return png
}

func (f *firefox) bodyText() (text string, err error) {
	err = f.call("WebDriver:ExecuteScript", map[string]string{"script": "return document.body.innerText"}, &text)
	return text, err
}

func (f *firefox) waitForText(text string) {
	f.t.Helper()
	f.retry("waiting for "+text, func() error {
		shown, err := f.bodyText()
		if err == nil && !strings.Contains(shown, text) {
			return errors.New("it is not on the page")
		}
		return err
	})
}

// downloadBy presses a button, and gives the content of the file that comes of it.
func (f *firefox) downloadBy(selector string) (content string) {
	f.t.Helper()
	f.click(selector)
	f.retry("waiting for the download", func() error {
		files, err := os.ReadDir(f.downloads)
		if err != nil || len(files) != 1 || strings.HasSuffix(files[0].Name(), ".part") {
			return errors.Join(err, fmt.Errorf("the folder has %v", files))
		}
		read, err := os.ReadFile(filepath.Join(f.downloads, files[0].Name()))
		if content = string(read); content == "" {
			return errors.Join(err, errors.New("the file is empty"))
		}
		return nil
	})
	return content
}
