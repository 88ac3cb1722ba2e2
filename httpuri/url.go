package httpuri

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/neturl"
	"github.com/percent/percent/sets"
	"github.com/percent/percent/uri"
)

// currentTarget returns the origin-form target that u stands for, with what
// middleware has changed. If that is only the path's spelling, it takes sent's.
func currentTarget(u *url.URL, sent string) uri.Target {
	if target, ok := unchangedTarget(u, sent); ok {
		return target
	}
	path := neturl.EditedPath(u)
	if before, _, _ := strings.Cut(sent, "?"); before != path && string(uri.PathSanitizer.Sanitize(before)) == path {
		path = before
	}
	if !strings.HasPrefix(path, "/") {
		path = "/" + path
	}
	mark := ""
	if u.RawQuery != "" || u.ForceQuery {
		mark = "?"
	}
	target, err := uri.ParseTarget(path + mark + u.RawQuery)
	if err != nil || len(target.Path()) != len(path) {
		// HTTP/2 can carry a space, which would split an HTTP/1 request line.
		target, _ = uri.ParseTarget(string(uri.PathSanitizer.Sanitize(path)) + mark + string(uri.QuerySanitizer.Sanitize(u.RawQuery)))
	}
	return target
}

// unchangedTarget returns the target that was sent, if it is in origin form and u still stands for it.
func unchangedTarget(u *url.URL, sent string) (_ uri.Target, ok bool) {
	path, query, hasQuery := strings.Cut(sent, "?")
	if !strings.HasPrefix(path, "/") || query != u.RawQuery || hasQuery != (query != "" || u.ForceQuery) || !neturl.HasPath(u, path) {
		return uri.Target{}, false
	}
	target, err := uri.ParseTarget(sent)
	return target, err == nil
}

// setPath gives u a path, and reports whether net/url will write it as it is. If not,
// it gets the escapes that it lacks, or net/url would make a slash of each "%2F".
func setPath(u *url.URL, path uri.Path) (exact bool) {
	if exact = isKeptByNetURL(string(path)); !exact {
		path = uri.Path(uri.PathSanitizer.Sanitize(string(path)))
	}
	u.Opaque = ""
	neturl.SetPath(u, string(path))
	return exact
}

// withPath returns a copy of r with another path in its URL.
func withPath(r *http.Request, path uri.Path) *http.Request {
	both := &struct { // in one allocation
		request http.Request
		url     url.URL
	}{*r, *r.URL}
	setPath(&both.url, path)
	both.request.URL = &both.url
	return &both.request
}

func isKeptByNetURL(path string) bool { return kernel.SpanEscaped(path, keptByNetURL) == len(path) }

// keptByNetURL is what net/url takes in a RawPath, beside escapes.
var keptByNetURL = kernel.NewClass(sets.RFC3986Path.Keep("[]").Keeps)

// sendPath makes r, whose URL has its scheme and host, send exactly the given path.
func sendPath(r *http.Request, path uri.Path) {
	if setPath(r.URL, path) {
		return
	}
	// net/url would encode this path anew from its decoded form, but it sends Opaque as it is.
	// With a host in front, that is the absolute form, which a path from "//" and a proxy need.
	r.URL.Opaque = string(path)
	if strings.HasPrefix(string(path), "//") || goesThroughProxy(r) {
		r.URL.Opaque = "//" + r.URL.Host + string(path)
	}
}

// goesThroughProxy reports whether the default transport gives r's request line to a proxy.
func goesThroughProxy(r *http.Request) bool {
	proxy, _ := http.ProxyFromEnvironment(r) // the transport reports a faulty setting
	return proxy != nil && r.URL.Scheme == "http" && strings.HasPrefix(proxy.Scheme, "http")
}
