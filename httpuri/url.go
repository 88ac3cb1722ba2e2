package httpuri

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/uri"
)

// currentTarget returns the origin-form target that u stands for. A parsed URL still has
// the client's bytes, and unlike RequestURI it follows what middleware has changed.
func currentTarget(u *url.URL) uri.Target {
	path := u.RawPath
	if decoded, _ := percent.Decode(percent.Encoded(path), percent.Lenient); path == "" || decoded != u.Path {
		path = u.EscapedPath()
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

func setPath(u *url.URL, path uri.Path) {
	u.Path, _ = percent.Decode(percent.Encoded(path), percent.Lenient) // cannot fail
	u.Opaque, u.RawPath = "", ""
	if kernel.Span(path, unescapedByNetURL) < len(path) {
		u.RawPath = string(path)
	}
}

var (
	// unescapedByNetURL is what net/url leaves as it is when it encodes a Path.
	unescapedByNetURL = kernel.NewClass(func(c byte) bool { return percent.IsUnreserved(c) || strings.IndexByte("$&+,/:;=@", c) >= 0 })

	// keptByNetURL is what it takes in a RawPath, beside escapes.
	keptByNetURL = kernel.NewClass(func(c byte) bool { return unescapedByNetURL.Has(c) || strings.IndexByte("!'()*[]", c) >= 0 })
)

// sendPath makes r, whose URL has its scheme and host, send exactly the given path.
func sendPath(r *http.Request, path uri.Path) {
	setPath(r.URL, path)
	if kernel.SpanEscaped(path, keptByNetURL) == len(path) {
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
