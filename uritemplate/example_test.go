package uritemplate_test

import (
	"fmt"

	"github.com/percent/percent/uritemplate"
)

func Example() {
	issues := uritemplate.MustParse("https://api.example.com/repos/{owner}/issues{?state,label*}")

	fmt.Println(issues.Expand(map[string]any{"owner": "a/b", "label": []string{"bug", "good first"}}))
	fmt.Println(issues.Expand(struct{ Owner, State string }{"..", "open"}))
	// Output:
	// https://api.example.com/repos/a%2Fb/issues?label=bug&label=good%20first <nil>
	//  uritemplate: variable owner: it makes a path segment of "." or ".."
}
