package render

import (
	"fmt"
	"strings"
)

// ProgressBar returns a short line that shows how much of a file has been read.
func ProgressBar(name string, done, size int64) string {
	const width = 30
	done = min(done, size) // a log can grow while it is read
	return fmt.Sprintf("%.24s %3d%% [%-*s]", AppendInert(nil, []byte(name), ""), 100*done/size, width, strings.Repeat("=", int(width*done/size)))
}
