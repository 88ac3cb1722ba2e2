package cli

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/percent/percent/internal/render"
)

// progressDelay is how long work goes on before it counts as long.
const progressDelay = 400 * time.Millisecond

// A console is the command's standard streams. Writing to it writes to standard
// error, clear of any progress bar.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer

	style   render.Style // of standard output
	started time.Time

	mutex sync.Mutex
	bar   *progressbar.ProgressBar
	ended bool
}

func newConsole(command *cobra.Command) *console {
	c := &console{stdin: command.InOrStdin(), stdout: command.OutOrStdout(), stderr: command.ErrOrStderr(), started: time.Now()}
	if checked, ok := c.stdout.(*checkedWriter); ok {
		c.stdout = checked.Writer
	}
	if fd, ok := terminal(c.stdout); ok {
		c.style.Terminal = true
		c.style.Color = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		c.style.Width, _, _ = term.GetSize(fd)
	}
	return c
}

func terminal(stream io.Writer) (fd int, ok bool) {
	if file, isFile := stream.(*os.File); isFile {
		fd = int(file.Fd())
		return fd, term.IsTerminal(fd)
	}
	return 0, false
}

func (c *console) Write(p []byte) (int, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.clearBar()
	return c.stderr.Write(p)
}

// widenPipes is only for long work, as the pipes of one user share a budget.
func (c *console) widenPipes() {
	widenPipe(c.stdin)
	widenPipe(c.stdout)
}

// withProgress shows how much of src has been read, if standard error is a
// terminal that the output does not share.
func (c *console) withProgress(src io.Reader, name string, size int64) io.Reader {
	if _, ok := terminal(c.stderr); !ok || c.style.Terminal {
		return src
	}
	return &progress{console: c, src: src, name: name, size: size}
}

func (c *console) endProgress() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.clearBar()
	c.bar, c.ended = nil, true
}

func (c *console) clearBar() {
	if c.bar != nil {
		_ = c.bar.Clear() // the bar is a courtesy, so its failures are not the run's
	}
}

type progress struct {
	*console
	src        io.Reader
	name       string
	read, size int64
	shown      bool
}

func (p *progress) Read(buf []byte) (int, error) {
	n, err := p.src.Read(buf)
	p.read += int64(n)

	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.ended || time.Since(p.started) < progressDelay {
		return n, err
	}
	if !p.shown {
		p.clearBar()
		p.shown, p.bar = true, progressbar.NewOptions64(p.size,
			progressbar.OptionSetWriter(p.stderr),
			progressbar.OptionSetDescription(string(render.AppendInert(nil, []byte(p.name), ""))),
			progressbar.OptionSetPredictTime(false), // the bar starts late, so its rates would be wrong
			progressbar.OptionSetElapsedTime(false),
			progressbar.OptionSetWidth(30),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish())
	}
	_ = p.bar.Set64(min(p.read, p.size)) // a log can grow while it is read
	return n, err
}
