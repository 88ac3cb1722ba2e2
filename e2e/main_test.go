// Package e2e tests the calculator in real browsers, under "percent serve" and as
// static files. It needs chromium and firefox-esr on PATH.
package e2e

import (
	"context"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

var (
	binDir   string          // holds the percent that is under test, and the static page in "page"
	chromium context.Context // each test opens a tab in it
)

func TestMain(m *testing.M) {
	var err error
	if binDir, err = os.MkdirTemp("", "percent-e2e"); err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(binDir)
	for _, build := range []*exec.Cmd{
		exec.Command("go", "build", "-C", "..", "-o", binDir, "./cmd/percent"),
		exec.Command("../scripts/build-page", filepath.Join(binDir, "page")),
	} {
		if out, err := build.CombinedOutput(); err != nil {
			log.Panicf("%v\n%s", err, out)
		}
	}

	allocator, stop := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), // the URLs in the tests are only strings
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // as root, Chromium does not start with it
	)...)
	defer stop()
	chromium, stop = chromedp.NewContext(allocator)
	defer stop()
	if err := chromedp.Do(chromium); err != nil {
		log.Panic(err)
	}
	m.Run()
}
