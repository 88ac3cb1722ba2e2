//go:build unix

package render

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/percent/percent/internal/escape"
)

func TestShellReadsCommandLineBack(t *testing.T) {
	args := []string{"", "plain", "~", "=ls", "a b", "it's", "$(false) `false` $HOME", "*", "{a,b}", "!!", "#", "é", "line\nbreak", "\x1b[2J'\\", "\xff1", "\u202e"}
	line := CommandLine(args)
	if strings.ContainsFunc(line, func(r rune) bool { return !escape.Printable(r) }) {
		t.Errorf("%q is not all printable", line)
	}
	out, err := exec.CommandContext(t.Context(), "bash", "-c", `percent() { printf '%s\0' "$@"; }; `+line).Output()
	if want := strings.Join(args, "\x00") + "\x00"; string(out) != want || err != nil {
		t.Errorf("%s gave %q, %v", line, out, err)
	}
}
