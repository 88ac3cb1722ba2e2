// Package web serves the calculator page and the JSON API. The API is made from
// package ops, so every operation is in it with no second definition.
package web

//go:generate go run ./gen

import (
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	"golang.org/x/net/netutil"

	"github.com/percent/percent/internal/call"
	"github.com/percent/percent/internal/ops"
)

const (
	readTimeout  = 30 * time.Second
	writeTimeout = time.Minute
	stopGrace    = 5 * time.Second // for the requests in progress to finish
)

// Config holds what differs between servers.
type Config struct {
	// Hosts are the names that a request's Host may have, besides localhost, the
	// loopback addresses and the address that the request came in on.
	Hosts []string
}

// NewHandler returns the page and the API, behind the Host and Origin checks.
func NewHandler(config Config) http.Handler {
	// A ServeMux would answer an unclean path with a redirect that repeats it.
	routes := pageRoutes()
	shared := newMemory()
	for _, op := range ops.All() {
		routes["/api/v1/"+call.Path(op)] = endpoint{op, shared}
	}
	return guard(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if route, ok := routes[r.URL.Path]; ok {
			route.ServeHTTP(w, r)
		} else {
			refuse(w, call.NotFound())
		}
	}), config.Hosts)
}

// Serve answers requests until ctx is done, and then lets those in progress finish.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	conns := connections{open: map[net.Conn]phase{}}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go conns.expireStalled(ctx)
	server := &http.Server{
		Handler:           conns.closeIfCrowded(handler),
		ConnState:         conns.track,
		ReadHeaderTimeout: 5 * time.Second,
		ReadTimeout:       readTimeout,
		WriteTimeout:      writeTimeout,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    16 << 10,
	}
	server.RegisterOnShutdown(conns.closeUnused)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(netutil.LimitListener(listener, maxConnections)) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopGrace)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}
