package web

import (
	"net"
	"net/http"
	"sync"
	"sync/atomic"
)

// Each connection can hold its headers and a short body, so their number is bounded.
// Fewer than that are kept alive, so that idle ones never keep a new client waiting.
const (
	maxConnections  = 256
	keptConnections = 192
)

// connections follows those that a server has open.
type connections struct {
	open   atomic.Int32
	unused sync.Map // the set of those that have sent nothing yet
}

func (c *connections) track(conn net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		c.open.Add(1)
		c.unused.Store(conn, nil)
	case http.StateActive:
		c.unused.Delete(conn)
	case http.StateClosed:
		c.open.Add(-1)
		c.unused.Delete(conn)
	}
}

// closeIfCrowded ends a connection after its answer, if others may need its place.
func (c *connections) closeIfCrowded(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if c.open.Load() > keptConnections {
			w.Header().Set("Connection", "close")
		}
		next.ServeHTTP(w, r)
	})
}

// closeUnused keeps Shutdown from waiting five seconds for the connections that a browser opens ahead of need.
func (c *connections) closeUnused() {
	for key := range c.unused.Range {
		conn, _ := key.(net.Conn)
		_ = conn.Close()
	}
}
