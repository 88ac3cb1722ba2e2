package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/percent/percent/internal/render"
)

const (
	// progressDelay is how long work goes on before it counts as long.
	progressDelay  = 400 * time.Millisecond
	progressPeriod = 100 * time.Millisecond
)

// A console is the command's standard streams. Writing to it writes to standard
// error, clear of any progress bar.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer

	style render.Style // of standard output

	mutex   sync.Mutex
	barLen  int // of the progress bar that is shown, if any
	nextBar time.Time
	ended   bool
}

func newConsole(command *cobra.Command) *console {
	c := &console{stdin: command.InOrStdin(), stdout: command.OutOrStdout(), stderr: command.ErrOrStderr(), nextBar: time.Now().Add(progressDelay)}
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
	c.ended = true
}

func (c *console) clearBar() {
	if c.barLen > 0 {
		fmt.Fprintf(c.stderr, "\r%*s\r", c.barLen, "") // the bar is a courtesy, so its failures are not the run's
		c.barLen = 0
	}
}

type progress struct {
	*console
	src        io.Reader
	name       string
	read, size int64
}

func (p *progress) Read(buf []byte) (int, error) {
	n, err := p.src.Read(buf)
	p.read += int64(n)

	p.mutex.Lock()
	defer p.mutex.Unlock()
	if now := time.Now(); !p.ended && now.After(p.nextBar) {
		p.clearBar()
		bar := render.ProgressBar(filepath.Base(p.name), p.read, p.size)
		fmt.Fprint(p.stderr, bar)
		p.barLen, p.nextBar = render.Columns(bar), now.Add(progressPeriod)
	}
	return n, err
}
