package explain

import (
	"errors"
	"slices"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/query"
	"github.com/percent/percent/whatwg"
)

// send fills in what a browser makes of the input, and what a server gets. It
// shows only what comes from the masked input.
func (r *Report) send(input string, notes *notes) {
	if r.Tree.Kind == Form {
		r.Server = &Server{Params: formPairs(strings.TrimLeft(r.Input, " \t"), notes)}
	}
	if r.Tree.Kind != URL {
		return
	}
	if strings.HasPrefix(input, "/") {
		target, _, _ := strings.Cut(r.Input, "#")
		r.Server = receive("", target, notes)
	}
	if !slices.ContainsFunc(r.Tree.Children, func(n Node) bool { return n.Kind == Scheme }) {
		return
	}
	u, err := whatwg.Parse(input)
	if e, ok := errors.AsType[*whatwg.Error](err); ok {
		r.Browser = &Browser{Error: "A browser refuses this URL: " + e.Reason() + "."}
		return
	}
	r.Sizes.Sent = Size{len(u.String()), len(u.String())}
	if r.Masked {
		masked, err := whatwg.Parse(r.Input)
		if err != nil || masked.Host() != u.Host() {
			r.Browser = &Browser{Error: "Not shown: a browser would take part of the password for the host or the path."}
			return
		}
		u = masked
	}
	r.Browser = &Browser{URL: u.String()}
	if scheme := strings.TrimSuffix(u.Protocol(), ":"); isSpecial(scheme) && scheme != "ftp" {
		// Unlike Search, the URL's text still has the '?' of an empty query.
		href, _, _ := strings.Cut(u.String()[len(scheme+"://"):], "#")
		r.Server = receive(u.Host(), href[strings.IndexByte(href, '/'):], notes)
	}
}

func receive(hostHeader, target string, notes *notes) *Server {
	path, params, _ := strings.Cut(target, "?")
	return &Server{Host: hostHeader, Target: show(target), Path: show(decode(path, 0)), Params: formPairs(params, notes)}
}

func formPairs(form string, notes *notes) (pairs []Pair) {
	for pair := range query.Ampersand.Pairs(form) {
		if len(pairs) == maxNodes {
			notes.add("The server's parameters stop after 5000.")
			break
		}
		pairs = append(pairs, Pair{show(decode(pair.Key(form), percent.Plus)), show(decode(pair.Value(form), percent.Plus))})
	}
	return pairs
}
