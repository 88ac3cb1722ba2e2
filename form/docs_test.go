package form_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// The Go that the docs show of forms and templates must be an example's, so that it compiles.
func TestDocsShowCompiledCode(t *testing.T) {
	read := func(path string) string { return string(must(os.ReadFile(path))) }
	withoutLayout := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	examples := withoutLayout(read("example_test.go") + read("../uritemplate/example_test.go"))
	for _, page := range []string{"../README.md", "../docs/forms.md"} {
		shown := 0
		for _, block := range regexp.MustCompile("(?s)```go\r?\n(.*?)```").FindAllStringSubmatch(read(page), -1) {
			if !strings.Contains(block[1], "form.") && !strings.Contains(block[1], "uritemplate.") {
				continue
			}
			if shown++; !strings.Contains(examples, withoutLayout(block[1])) {
				t.Errorf("%s shows code that no example has:\n%s", page, block[1])
			}
		}
		if shown == 0 {
			t.Errorf("%s shows no use of package form", page)
		}
	}
}
