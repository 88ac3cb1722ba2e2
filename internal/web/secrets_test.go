package web

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/percent/percent/internal/call"
	"github.com/percent/percent/internal/ops"
)

// A URL with a password is put in every place of a request, right or wrong.
func TestNoProblemRepeatsAPassword(t *testing.T) {
	const password = "Zq7xKw9v"
	problems := 0
	for _, url := range []string{"pg://a:" + password + "@h/", "pg://a:" + password + "@[h:x/%", "/%?password=" + password, `a:\` + password + "@h"} {
		for _, op := range ops.All() {
			bodies := []string{url, `{"` + url + `":1}`, `{"` + url + `":1,"` + url + `":1}`, `{"input":"` + url}
			for _, field := range call.Fields(op) {
				bodies = append(bodies, fmt.Sprintf(`{%q:%q}`, field, url), fmt.Sprintf(`{"input":"/a",%q:%q}`, field, url), fmt.Sprintf(`{%q:{%q:1}}`, field, url))
			}
			for _, body := range bodies {
				w := post(call.Path(op), body)
				if w.Code == http.StatusOK {
					continue
				}
				if problems++; strings.Contains(w.Body.String(), password[:4]) {
					t.Errorf("%s %s: %s", op.Name, body, w.Body)
				}
			}
		}
	}
	if w := post("/pg://a:"+password+"@h/", "{}"); problems == 0 || strings.Contains(fmt.Sprint(w.Header(), w.Body), password) {
		t.Errorf("after %d problems, the URL as a path gave %v %s", problems, w.Header(), w.Body)
	}
}
