package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/security"
	"github.com/chromedp/chromedp"

	"configui/internal/testenv"
)

// hostRules make any name under .test a remote origin on loopback, and leave no way off the machine.
const hostRules = "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"

var (
	chromium      context.Context
	chromiumErr   error
	chromiumOnce  sync.Once
	closeChromium = func() {}
)

// sharedChromium starts the one browser of all tests. chromedp's defaults turn background
// networking off, and pass --no-sandbox for root alone.
func sharedChromium(t testing.TB) context.Context {
	t.Helper()
	program := testenv.Program(t, "chromium", "chromium-browser", "google-chrome")
	chromiumOnce.Do(func() {
		allocator, release := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.ExecPath(program),
			chromedp.DisableGPU,
			chromedp.WindowSize(1280, 900),
			chromedp.Flag("host-resolver-rules", hostRules),
			chromedp.Flag("no-proxy-server", true),
			chromedp.Flag("disable-component-update", true),
		)...)
		chromium, _ = chromedp.NewContext(allocator)
		closeChromium = func() {
			_ = chromedp.Cancel(chromium) // release kills what would not close
			release()
		}
		chromiumErr = chromedp.Do(chromium)
	})
	must(t, chromiumErr)
	return chromium
}

// tab is one page in the browser. Its methods take CSS selectors, wait for their element, and fail
// the test on an error. So does any console error, uncaught exception or CSP violation.
type tab struct {
	t   testing.TB
	ctx context.Context

	mu     sync.Mutex
	errors []string
}

// newTab opens an empty tab in a browser profile of its own, with no cookies.
func newTab(t testing.TB) *tab {
	t.Helper()
	return openTab(sharedChromium(t), t, chromedp.WithNewBrowserContext())
}

// visit opens a link in a new profile.
func visit(t testing.TB, link string) *tab {
	t.Helper()
	b := newTab(t)
	b.open(link)
	return b
}

// sibling opens an empty tab that shares this one's cookies.
func (b *tab) sibling() *tab {
	b.t.Helper()
	return openTab(b.ctx, b.t)
}

func openTab(parent context.Context, t testing.TB, options ...chromedp.ContextOption) *tab {
	t.Helper()
	b := &tab{t: t}
	ctx, closeTab := chromedp.NewContext(parent, options...)
	b.ctx = ctx
	t.Cleanup(func() {
		closeTab()
		b.mu.Lock()
		defer b.mu.Unlock()
		for _, text := range b.errors {
			t.Errorf("in the browser's console: %s", text)
		}
	})
	must(t, chromedp.Do(ctx))
	must(t, chromedp.Listen(ctx, b.observe))
	return b
}

// refusalPattern matches what Chromium logs for a status with which configui says no on purpose.
var refusalPattern = regexp.MustCompile(`responded with a status of (401|403|409|413|422|429)\b`)

func (b *tab) observe(event any) {
	if b.t.Context().Err() != nil {
		return // the test is over, and its servers are being stopped
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	switch event := event.(type) {
	case *runtime.EventExceptionThrown:
		b.errors = append(b.errors, (&chromedp.ExceptionError{ExceptionDetails: event.ExceptionDetails}).Error())
	case *runtime.EventConsoleAPICalled:
		if event.Type == "error" {
			text := "console.error:"
			for _, arg := range event.Args {
				text += " " + string(arg.Value) + arg.Description
			}
			b.errors = append(b.errors, text)
		}
	case *log.EventEntryAdded:
		if event.Entry.Level == "error" && !refusalPattern.MatchString(event.Entry.Text) {
			b.errors = append(b.errors, event.Entry.Text+" "+event.Entry.URL)
		}
	case *page.EventJavascriptDialogOpening:
		// An open dialog, such as "Leave site?", would block the tab.
		go func() {
			_, _ = chromedp.Call(b.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
		}()
	}
}

// forgive forgets the console errors so far that hold text, for a test that causes one on purpose.
func (b *tab) forgive(text string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.errors = slices.DeleteFunc(b.errors, func(logged string) bool { return strings.Contains(logged, text) })
}

func attempt[T any](b *tab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

// perform runs any chromedp action; what names it in a failure.
func perform[T any](b *tab, what string, action chromedp.Action[T]) T {
	b.t.Helper()
	result, err := attempt(b, action)
	if err != nil {
		b.fail("%s: %v", what, err)
	}
	return result
}

func (b *tab) fail(format string, args ...any) {
	b.t.Helper()
	shown, _ := attempt(b, chromedp.Evaluate[string](`location.href + "\n" + document.body.innerText.slice(0, 3000)`))
	b.t.Fatalf("%s\nThe tab shows %s", fmt.Sprintf(format, args...), shown)
}

// send gives the tab a command of the DevTools protocol.
func send[P, R any](b *tab, command cdp.Command[P, R], params P) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, command, params)
	must(b.t, err)
}

// evaluate returns a JavaScript expression's value, once settled if it is a promise. It works with
// the page's scripts off too.
func evaluate[T any](b *tab, expression string) T {
	b.t.Helper()
	return perform(b, expression, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

func (b *tab) open(link string) {
	b.t.Helper()
	perform(b, "open "+link, chromedp.Navigate(link))
}

func (b *tab) location() string {
	b.t.Helper()
	return perform(b, "location", chromedp.Location())
}

func (b *tab) click(selector string) {
	b.t.Helper()
	perform(b, "click "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// follow clicks a link or a button, and waits until the page that it leads to has loaded.
func (b *tab) follow(selector string) {
	b.t.Helper()
	loaded := func(page.EventLoadEventFired) bool { return true }
	perform(b, "follow "+selector, chromedp.WaitEvent(page.LoadEventFired, loaded, chromedp.Click(chromedp.CSS(selector))))
}

// typeInto replaces a control's text, as by selecting it all and pasting.
func (b *tab) typeInto(selector, text string) {
	b.t.Helper()
	perform(b, "focus "+selector, chromedp.Focus(chromedp.CSS(selector), chromedp.NodeVisible))
	evaluate[chromedp.Void](b, "document.activeElement.select()")
	if text == "" {
		b.press("\b")
		return
	}
	send(b, input.InsertText, input.InsertTextParams{Text: text})
}

// press sends keys to whatever has the focus. chromedp's kb package names the special ones.
func (b *tab) press(keys string) {
	b.t.Helper()
	perform(b, fmt.Sprintf("press %q", keys), chromedp.KeyEvent(keys))
}

// text is an element's visible text.
func (b *tab) text(selector string) string {
	b.t.Helper()
	return perform(b, "text of "+selector, chromedp.Text(chromedp.CSS(selector)))
}

func (b *tab) value(selector string) string {
	b.t.Helper()
	return perform(b, "value of "+selector, chromedp.Value(chromedp.CSS(selector)))
}

// waitUntil polls a JavaScript expression, across page loads too, until it is truthy.
func (b *tab) waitUntil(expression string) {
	b.t.Helper()
	var err error
	if !eventually(func() (holds bool) {
		holds, err = attempt(b, chromedp.Evaluate[bool]("document.readyState === 'complete' && !!("+expression+")"))
		return holds
	}) {
		b.fail("never true: %s (last error: %v)", expression, err)
	}
}

// waitForText waits until the text is visible anywhere on the page.
func (b *tab) waitForText(text string) {
	b.t.Helper()
	b.waitUntil(fmt.Sprintf("document.body.innerText.includes(%q)", text))
}

// download presses Download, and returns the file's content.
func (b *tab) download() string {
	b.t.Helper()
	return b.downloadBy("#download")
}

func (b *tab) downloadBy(button string) string {
	b.t.Helper()
	dir := b.t.TempDir()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior:         browser.SetDownloadBehaviorBehaviorAllowAndName,
		BrowserContextID: chromedp.FromContext(ctx).BrowserContextID,
		DownloadPath:     dir,
		EventsEnabled:    new(true),
	})
	must(b.t, err)
	events := chromedp.BrowserEvents(ctx, browser.DownloadProgress)
	b.click(button)
	for progress, err := range events {
		if err != nil {
			break
		}
		// The browser also reports the downloads of other tests.
		content, err := os.ReadFile(filepath.Join(dir, progress.GUID))
		if progress.State == browser.DownloadProgressStateCompleted && err == nil {
			return string(content)
		}
	}
	b.fail("nothing was downloaded")
	return ""
}

// disableScripts holds for the pages opened after it.
func (b *tab) disableScripts() {
	b.t.Helper()
	send(b, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
}

// acceptCertificates is the click through the browser's warning about a self-signed certificate.
func (b *tab) acceptCertificates() {
	b.t.Helper()
	send(b, security.SetIgnoreCertificateErrors, security.SetIgnoreCertificateErrorsParams{Ignore: true})
}

func (b *tab) resize(width, height int64) {
	b.t.Helper()
	perform(b, "resize", chromedp.EmulateViewport(width, height))
}

// prefer sets the colour scheme: "light" or "dark".
func (b *tab) prefer(scheme string) {
	b.t.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	send(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
}

// beforeEachPage runs a script ahead of the page's own, in every page opened from now on.
func (b *tab) beforeEachPage(script string) {
	b.t.Helper()
	send(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}
