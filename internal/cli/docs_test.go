//go:build unix

package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	// A command goes on while its lines end in a backslash or a pipe.
	consoleCommand = regexp.MustCompile(`(?m)^\$ ((?:.*[\\|]\n)*.*)\n`)
	codeSpan       = regexp.MustCompile("````.*?````|`[^`\n]*`")
	relativeLink   = regexp.MustCompile(`\]\(([^):#]+)[)#]`)
)

// TestDocs runs the commands in each page's console blocks, in order and in one
// directory, and compares what they print.
func TestDocs(t *testing.T) {
	top, _ := filepath.Glob("../../*.md")
	pages, _ := filepath.Glob("../../docs/*.md")
	if len(top) == 0 || len(pages) == 0 {
		t.Fatal("no pages found")
	}
	for _, page := range append(top, pages...) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			for _, link := range relativeLink.FindAllSubmatch(codeSpan.ReplaceAll(text, nil), -1) {
				if _, err := os.Stat(filepath.Join(filepath.Dir(page), string(link[1]))); err != nil {
					t.Error("broken link:", err)
				}
			}
			dir := t.TempDir()
			for _, block := range consoleBlock.FindAllStringSubmatch(string(text), -1) {
				outputs := consoleCommand.Split(block[1], -1)[1:]
				for i, match := range consoleCommand.FindAllStringSubmatch(block[1], -1) {
					command := exec.CommandContext(t.Context(), "bash", "-c", match[1])
					command.Dir = dir
					got, _ := command.CombinedOutput() // some examples show a failure
					if strings.TrimSuffix(string(got), "\n") != strings.TrimSuffix(outputs[i], "\n") {
						t.Errorf("$ %s\n%s\nbut the page says\n%s", match[1], got, outputs[i])
					}
				}
			}
		})
	}
}
