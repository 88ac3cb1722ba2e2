package web

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// guard keeps other sites' pages from using the server through the user's
// browser: directly (Origin), or under a name that they point at this machine (Host).
func guard(next http.Handler, hosts []string) http.Handler {
	origins := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		switch {
		case !knownHost(r, hosts):
			refuse(w, newProblem(http.StatusForbidden, "the Host header names another server; use localhost, or start with --allow-host NAME"))
		case origins.Check(r) != nil:
			refuse(w, newProblem(http.StatusForbidden, "the request's Origin is another site, and only this server's own page may call it from a browser"))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// knownHost ignores the port, which a tunnel or a container changes.
func knownHost(r *http.Request, hosts []string) bool {
	name := (&url.URL{Host: r.Host}).Hostname()
	if ip, err := netip.ParseAddr(name); err == nil {
		local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
		if ip.IsLoopback() || ip.IsUnspecified() || ip == local.AddrPort().Addr().Unmap() {
			return true
		}
	}
	isName := func(host string) bool { return strings.EqualFold(host, name) }
	return isName("localhost") || slices.ContainsFunc(hosts, isName)
}
