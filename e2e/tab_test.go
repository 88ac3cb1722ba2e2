package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// view is the start of a selector for the view that is on show.
const view = "form:not([hidden]) "

// A tab is the page as a user has it. Each action waits for the page's answer.
type tab struct {
	t   testing.TB
	ctx context.Context
	url string // of the page

	// mayFailToConnect excuses the browser's own note that a request failed.
	mayFailToConnect bool
}

// open starts a host and shows a view of its page.
func open(t testing.TB, start host, address string) *tab {
	t.Helper()
	p := newTab(t, start(t))
	p.visit(p.url + address)
	return p
}

// newTab returns a blank tab. The test fails if anything reaches its console,
// which is also where a breach of the Content-Security-Policy is told.
func newTab(t testing.TB, url string, options ...chromedp.ContextOption) *tab {
	t.Helper()
	p := &tab{t: t, url: url}
	ctx, closeTab := chromedp.NewContext(chromium, options...)
	messages := chromedp.Console(ctx)
	var cancel func()
	p.ctx, cancel = context.WithTimeout(ctx, 5*time.Minute)

	var logged []chromedp.ConsoleMessage
	var reading sync.WaitGroup
	reading.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			logged = append(logged, message)
		}
	})
	t.Cleanup(func() {
		cancel()
		closeTab()
		reading.Wait()
		for _, message := range logged {
			if !p.mayFailToConnect || message.Source != "network" {
				t.Errorf("console: %v", message)
			}
		}
	})
	p.do(chromedp.EmulateViewport(1280, 900))
	return p
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

func call[P, R any](p *tab, command cdp.Command[P, R], params P) R {
	p.t.Helper()
	result, err := chromedp.Call(p.ctx, command, params)
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

// eval runs a script in which each %s is one of the strings, quoted.
func eval[T any](p *tab, script string, texts ...string) T {
	p.t.Helper()
	quoted := make([]any, len(texts))
	for i, text := range texts {
		quoted[i], _ = json.Marshal(text)
	}
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](fmt.Sprintf(script, quoted...), chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatalf("%s: %v", script, err)
	}
	return result
}

// waitFor returns once an element matches the selector.
func (p *tab) waitFor(selector string) {
	p.t.Helper()
	for !p.has(selector) {
		time.Sleep(20 * time.Millisecond)
	}
}

func (p *tab) has(selector string) bool {
	p.t.Helper()
	return eval[bool](p, `document.querySelector(%s) !== null`, selector)
}

func (p *tab) settle() {
	p.t.Helper()
	p.waitFor("form:not([hidden], .stale)")
}

func (p *tab) visit(url string) {
	p.t.Helper()
	p.do(chromedp.Navigate(url))
	p.settle()
}

func (p *tab) click(selector string) {
	p.t.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
	p.settle()
}

// press clicks the button on show that has the given text.
func (p *tab) press(text string) {
	p.t.Helper()
	eval[any](p, `[...document.querySelectorAll("button")].find((b) => b.checkVisibility() && b.textContent.includes(%s)).click()`, text)
	p.settle()
}

func (p *tab) reload() {
	p.t.Helper()
	p.do(chromedp.Reload())
	p.settle()
}

// command presses Ctrl and a key, which the browser takes as the given editing command.
func (p *tab) command(key, command string) {
	p.t.Helper()
	call(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: key, Modifiers: int64(chromedp.ModifierCtrl), Commands: []string{command}})
}

// paste puts text over what the view's first field holds, by way of the clipboard.
func (p *tab) paste(text string) {
	p.t.Helper()
	p.allowClipboard()
	eval[any](p, `navigator.clipboard.writeText(%s)`, text)
	p.selectAll(view + "textarea")
	p.command("v", "paste")
	p.settle()
}

func (p *tab) selectAll(selector string) {
	p.t.Helper()
	eval[any](p, `{ const field = document.querySelector(%s); field.focus(); field.select() }`, selector)
}

func (p *tab) show(name string) {
	p.t.Helper()
	p.click(`nav a[href="#` + name + `"]`)
	p.waitFor(`[data-view="` + name + `"]:not([hidden], .stale)`)
}

// replace types over what a field holds, and does not wait.
func (p *tab) replace(selector, text string) {
	p.t.Helper()
	p.selectAll(selector)
	call(p, input.InsertText, input.InsertTextParams{Text: text})
}

// enter types over what the view's field of that name holds.
func (p *tab) enter(name, text string) {
	p.t.Helper()
	p.replace(view+`:is([name="`+name+`"] textarea, input[name="`+name+`"])`, text)
	p.settle()
}

func (p *tab) choose(name, value string) {
	p.t.Helper()
	eval[any](p, `{ const list = document.querySelector(%s); list.value = %s; list.dispatchEvent(new Event("input", { bubbles: true })) }`,
		view+`select[name="`+name+`"]`, value)
	p.settle()
}

// text returns what the view's first match for the selector holds.
func (p *tab) text(selector string) string {
	p.t.Helper()
	return eval[string](p, `{ const found = document.querySelector(%s); found.matches("textarea, text-field") ? found.value : found.textContent }`, view+selector)
}

func (p *tab) want(selector, want string) {
	p.t.Helper()
	if got := p.text(selector); got != want {
		p.t.Errorf("%s is %.200q, want %q", selector, got, want)
	}
}

func (p *tab) wantIn(selector, want string) {
	p.t.Helper()
	if got := p.text(selector); !strings.Contains(got, want) {
		p.t.Errorf("%s is %.400q, want %q in it", selector, got, want)
	}
}

func (p *tab) allowClipboard() {
	p.t.Helper()
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		_, err := chromedp.CallBrowser(p.ctx, browser.SetPermission, browser.SetPermissionParams{
			Permission: &browser.PermissionDescriptor{Name: name}, Setting: browser.PermissionSettingGranted,
		})
		if err != nil {
			p.t.Fatal(err)
		}
	}
}

// copied presses a copy button, and returns what it put on the clipboard.
func (p *tab) copied(button string) string {
	p.t.Helper()
	p.allowClipboard()
	eval[any](p, `navigator.clipboard.writeText("")`)
	p.click(button)
	return p.clipboard()
}

// clipboard waits for some text to be copied, and returns it.
func (p *tab) clipboard() (text string) {
	p.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); text == "" && time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		text = eval[string](p, `navigator.clipboard.readText()`)
	}
	return text
}

func (p *tab) wantCopied(button, want string) {
	p.t.Helper()
	if got := p.copied(button); got != want {
		p.t.Errorf("%s copied %d bytes, %.200q; want %d, %.200q", button, len(got), got, len(want), want)
	}
}

// sees reports whether the page shows a text.
func (p *tab) sees(text string) bool {
	p.t.Helper()
	return eval[bool](p, `document.body.innerText.includes(%s)`, text)
}

func (p *tab) wantSeen(text string) {
	p.t.Helper()
	if !p.sees(text) {
		p.t.Errorf("%q is not on the page: %.1500q", text, eval[string](p, `document.body.innerText`))
	}
}
