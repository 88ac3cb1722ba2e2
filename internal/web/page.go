package web

import (
	"embed"
	"io/fs"
	"net/http"
	"strings"
)

//go:embed page
var page embed.FS

// policy lets the page load and call nothing but this server, and turn no string into markup or code.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// pageRoutes gives each file a route of its own, so that no directory is listed.
func pageRoutes() map[string]http.Handler {
	routes := map[string]http.Handler{}
	_ = fs.WalkDir(page, "page", func(name string, entry fs.DirEntry, _ error) error { // embedded files cannot fail
		if !entry.IsDir() {
			routes[strings.TrimSuffix(strings.TrimPrefix(name, "page"), "index.html")] = pageFile(name)
		}
		return nil
	})
	return routes
}

// A pageFile is the name of an embedded file, and serves it.
type pageFile string

func (name pageFile) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		refuse(w, newProblem(http.StatusMethodNotAllowed, "use GET; the operations are under /api/v1/"))
		return
	}
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("Cache-Control", "no-cache")
	r.Header.Del("Range") // thousands of ranges would fit in it, and no file needs one
	http.ServeFileFS(w, r, page, string(name))
}
