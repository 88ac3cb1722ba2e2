package httpuri

import (
	"errors"
	"net/http"
	"strings"

	"github.com/percent/percent/internal/neturl"
	"github.com/percent/percent/uri"
)

// Target returns the request's target as the client sent it, less what
// [StripPrefix] has cut. For a request that no server has read, such as a test's,
// it is what a client would send for r.URL.
func Target(r *http.Request) (uri.Target, error) {
	if r.RequestURI == "" && r.URL != nil {
		return uri.ParseTarget(r.URL.RequestURI())
	}
	return uri.ParseTarget(r.RequestURI)
}

// Guard answers 400 Bad Request if two servers could read the request's path
// differently, as [uri.Target.Check] decides, and otherwise calls next. The
// answer names the rule and the offset, and does not repeat the target.
//
// Put it outside the router, which may clean the path and redirect.
func Guard(next http.Handler) http.Handler { return GuardAllowing(0, next) }

// GuardAllowing is [Guard] without some of its rules. A service with "%2F" in its
// ids needs [uri.AllowEscapedSlash].
func GuardAllowing(allowed uri.Leeway, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		target, err := Target(r)
		if err == nil {
			err = checkForm(target, r.Method)
		}
		if err == nil {
			err = target.CheckAllowing(allowed)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		if allowed&uri.AllowEscapedSlash != 0 && !isKeptByNetURL(r.URL.RawPath) && strings.Contains(strings.ToUpper(r.URL.RawPath), "%2F") {
			r = withPath(r, uri.Path(neturl.Path(r.URL))) // or http.ServeMux would route "/a%2Fb|c" as "/a/b|c"
		}
		next.ServeHTTP(w, r)
	})
}

var errForm = errors.New(`the target must be a path or a URL with a host; "*" is for OPTIONS, and a host and port for CONNECT`)

// checkForm refuses a target that has no path to check, unless RFC 9112 section 3.2 gives the method that form.
func checkForm(target uri.Target, method string) error {
	var fits bool
	switch target.Form() {
	case uri.OriginForm:
		fits = true
	case uri.AbsoluteForm:
		_, fits = target.Layout().Span(uri.PartHost)
	case uri.AuthorityForm:
		fits = method == http.MethodConnect
	case uri.AsteriskForm:
		fits = method == http.MethodOptions
	}
	if !fits {
		return errForm
	}
	return nil
}

// StripPrefix is like [http.StripPrefix], but it cuts whole decoded segments, as
// [uri.Target.CutPrefix] does, and from both r.URL and r.RequestURI. It answers
// 404 Not Found if the path does not start with them.
func StripPrefix(prefix string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		rest, ok := currentTarget(r.URL, r.RequestURI).CutPrefix(prefix)
		if !ok {
			http.NotFound(w, r)
			return
		}
		r = withPath(r, rest.Path())
		r.RequestURI = rest.String()
		next.ServeHTTP(w, r)
	})
}
