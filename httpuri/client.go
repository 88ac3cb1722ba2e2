package httpuri

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"

	"github.com/percent/percent/uri"
)

// NewRequest is [http.NewRequestWithContext] for a request that sends the path and
// the query byte for byte. net/http would send "/a%2Fb|c" as "/a/b%7Cc", and refuse
// "/50%". It takes any absolute URL that package uri or whatwg wrote.
//
// A fault in the URL, such as a raw space, is a [*uri.Error], which does not
// repeat it. The fragment is left out, since it is never sent. A server may of course
// refuse a stray '%': net/http's does.
func NewRequest(ctx context.Context, method, url string, body io.Reader) (*http.Request, error) {
	url, _, _ = strings.Cut(url, "#")
	l := uri.Split(url)
	if _, ok := l.Span(uri.PartScheme); !ok {
		return nil, &uri.Error{Part: uri.PartScheme, Err: uri.ErrRelative}
	}
	if host, _ := l.Span(uri.PartHost); host.Start == host.End {
		return nil, &uri.Error{Part: uri.PartHost, Offset: host.Start, Err: uri.ErrNoHost}
	}
	path, _ := l.Span(uri.PartPath)
	origin, err := uri.Sanitize(url[:path.Start])
	if err != nil {
		return nil, err
	}
	if err := checkTail(url, path); err != nil {
		return nil, err
	}
	u, err := origin.URL()
	if err != nil {
		return nil, err
	}
	r, err := http.NewRequestWithContext(ctx, method, "", body)
	if err != nil {
		return nil, err
	}
	u.Host = strings.TrimSuffix(u.Host, ":")
	query, hasQuery := l.Text(uri.PartQuery)
	u.RawQuery, u.ForceQuery = query, hasQuery && query == ""
	r.URL, r.Host = u, u.Host
	sendPath(r, uri.Path(url[path.Start:path.End]))
	return r, nil
}

// checkTail checks that a request line can hold the URL's path and query.
func checkTail(url string, path uri.Span) error {
	tail, offset := url[path.Start:], path.Start
	if path.Start == path.End {
		tail, offset = "/"+tail, offset-len("/")
	}
	_, err := uri.ParseTarget(tail)
	if fault, ok := errors.AsType[*uri.Error](err); ok {
		fault.Offset += offset
	}
	return err
}

// SetURL is [httputil.ProxyRequest.SetURL] for a proxy that passes the path and the
// query on byte for byte. Call it from [httputil.ReverseProxy]'s Rewrite, after any
// change to r.Out.URL.Path; the segments that a change leaves at either end keep their
// spelling, unless RawPath is cleared. The backend's own path and query come first, and the Host
// header becomes the backend's.
//
// ReverseProxy drops each parameter that has a ';' or a stray '%'. SetURL puts those
// back if the query is still as ReverseProxy left it, which it also is after an attempt
// to remove a dropped parameter. So apply rules about the query after
// SetURL, with package form or [uri.Builder.AppendEditQuery], which see every pair.
func SetURL(r *httputil.ProxyRequest, backend *url.URL) {
	out := r.Out.URL
	if sent := r.In.URL; out.RawQuery != sent.RawQuery {
		if kept, err := url.ParseQuery(sent.RawQuery); err != nil && kept.Encode() == out.RawQuery {
			out.RawQuery = sent.RawQuery
		}
	}
	target, base := currentTarget(out, r.In.RequestURI), currentTarget(backend, "")
	out.Scheme, out.Host, r.Out.Host = backend.Scheme, backend.Host, ""
	if out.RawQuery = string(target.Query()); out.RawQuery == "" {
		out.RawQuery = string(base.Query())
	} else if base.Query() != "" {
		out.RawQuery = string(base.Query()) + "&" + out.RawQuery
	}
	if out.Path != "*" || r.Out.Method != http.MethodOptions {
		sendPath(r.Out, uri.Path(strings.TrimSuffix(string(base.Path()), "/"))+target.Path())
	}
}
