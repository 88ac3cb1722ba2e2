package e2e

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

// smokeScript uses the page in a frame, since nothing here can drive Firefox from outside.
const smokeScript = `
const frame = document.querySelector("iframe");
async function answer(view, selector) {
  for (;;) {
    const form = frame.contentDocument.querySelector("[data-view=" + view + "]:not([hidden], .stale)");
    if (form) return form.querySelector(selector).textContent;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}
const seen = [await answer("decode", "text-output .text")];

const area = frame.contentDocument.querySelector("[data-view=decode] textarea");
area.value = "typed%20%E6%9D%B1";
area.dispatchEvent(new Event("input", { bubbles: true }));
seen.push(await answer("decode", "text-output .text"));
await new Promise((resolve) => { frame.onload = resolve; frame.contentWindow.location.reload(); });
seen.push(await answer("decode", "text-output .text"));

frame.contentWindow.location.hash = "explain?input=https://example.com/a+b";
seen.push(await answer("explain", "#repaired .text"));
for (const link of frame.contentDocument.querySelectorAll("nav a")) {
  link.click();
  await answer(link.hash.slice(1), "h1");
}
await fetch("seen", { method: "POST", body: seen.join("|") });
`

// firefoxPreferences turn off what Firefox fetches by itself, and send the rest to a proxy that refuses it.
const firefoxPreferences = `
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 1);
user_pref("network.proxy.failover_direct", false);
user_pref("network.proxy.allow_bypass", false);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.http_port", %[1]s);
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.ssl_port", %[1]s);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("app.normandy.enabled", false);
user_pref("app.update.auto", false);
user_pref("browser.newtabpage.enabled", false);
user_pref("browser.region.update.enabled", false);
user_pref("browser.safebrowsing.malware.enabled", false);
user_pref("browser.safebrowsing.phishing.enabled", false);
user_pref("browser.startup.homepage_override.mstone", "ignore");
user_pref("datareporting.healthreport.uploadEnabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("dom.push.connection.enabled", false);
user_pref("extensions.update.enabled", false);
user_pref("media.gmp-manager.updateEnabled", false);
`

func TestFirefoxRunsTheStaticPage(t *testing.T) {
	seen := make(chan string, 1)
	site := http.NewServeMux()
	site.Handle(staticPath, staticFiles(t))
	site.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><iframe src="%s#decode?input=caf%%25C3%%25A9"></iframe><script type="module">%s</script>`, staticPath, smokeScript)
	})
	site.HandleFunc("POST /seen", func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		seen <- string(body)
	})

	proxy, _ := url.Parse(listen(t, http.NotFoundHandler()))
	profile, err := os.MkdirTemp(binDir, "firefox") // its helpers may still write there when the test ends
	if err == nil {
		err = os.WriteFile(filepath.Join(profile, "user.js"), fmt.Appendf(nil, firefoxPreferences, proxy.Port()), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithTimeout(t.Context(), 5*time.Minute)
	defer stop()
	firefox := exec.CommandContext(ctx, "firefox-esr", "--headless", "--no-remote", "--profile", profile, listen(t, site))
	firefox.Env = append(os.Environ(), "HOME="+profile)
	firefox.Cancel = func() error { return firefox.Process.Signal(syscall.SIGTERM) }
	firefox.WaitDelay = 10 * time.Second
	if err := firefox.Start(); err != nil {
		t.Fatal(err)
	}
	select {
	case got := <-seen:
		if want := "café|typed 東|typed 東|https://example.com/a%20b"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	case <-ctx.Done():
		t.Error("the page gave no answer")
	}
	stop()
	_ = firefox.Wait() // it reports the signal
}
