package e2e

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

var (
	screenshot  = flag.String("screenshot", "", "write the README's picture to `file`")
	screenshots = flag.String("screenshots", "", "write a picture of every view, in both widths and themes, to `directory`")
)

// capture writes a picture of the whole page.
func (p *tab) capture(file string, width int64, scale float64) {
	p.t.Helper()
	p.do(chromedp.EmulateViewport(width, 600, chromedp.EmulateScale(scale)))
	p.do(chromedp.EmulateViewport(width, eval[int64](p, `document.documentElement.scrollHeight`), chromedp.EmulateScale(scale)))
	picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(file, picture, 0o644)
	}
	if err != nil {
		p.t.Fatal(err)
	}
}

func TestScreenshot(t *testing.T) {
	if *screenshot == "" {
		t.Skip("no -screenshot file is given")
	}
	p := open(t, served, "#explain")
	p.preferScheme("light")
	p.capture(*screenshot, 1200, 1.5)
}

func TestEveryViewsPicture(t *testing.T) {
	if *screenshots == "" {
		t.Skip("no -screenshots directory is given")
	}
	p := open(t, static, "")
	for _, name := range views {
		p.follow("#" + name)
		for _, scheme := range []string{"light", "dark"} {
			p.preferScheme(scheme)
			p.capture(filepath.Join(*screenshots, name+"-wide-"+scheme+".png"), 1280, 1)
			p.capture(filepath.Join(*screenshots, name+"-phone-"+scheme+".png"), 390, 1)
		}
	}
}
