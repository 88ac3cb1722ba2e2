package web

import (
	"context"
	"net"
	"net/http"
	"sync"
	"time"
)

// Each connection can hold its headers and a short body, so their number is bounded.
// Fewer than that are kept alive, so that idle ones never keep a new client waiting.
const (
	maxConnections  = 256
	keptConnections = 192

	// stallTime is how long a request may take to arrive while other clients wait for a connection.
	stallTime = 2 * time.Second
)

// connections follows those that a server has open.
type connections struct {
	mutex sync.Mutex
	open  map[net.Conn]phase
}

type phase struct {
	state http.ConnState
	since time.Time
}

func (c *connections) track(conn net.Conn, state http.ConnState) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if state == http.StateClosed {
		delete(c.open, conn)
	} else {
		c.open[conn] = phase{state, time.Now()}
	}
}

func (c *connections) count() int {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return len(c.open)
}

// closeIfCrowded ends a connection after its answer, if others may need its place.
func (c *connections) closeIfCrowded(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if c.count() > keptConnections {
			w.Header().Set("Connection", "close")
		}
		next.ServeHTTP(w, r)
	})
}

// expireStalled times out the reads of clients that have stalled, whenever all places are taken.
func (c *connections) expireStalled(ctx context.Context) {
	for ticks := time.Tick(stallTime / 4); ctx.Err() == nil; <-ticks {
		c.mutex.Lock()
		for conn, phase := range c.open {
			if len(c.open) >= maxConnections && time.Since(phase.since) > stallTime {
				_ = conn.SetReadDeadline(time.Now()) // it fails only if the connection has closed
			}
		}
		c.mutex.Unlock()
	}
}

// closeUnused keeps Shutdown from waiting five seconds for the connections that a browser opens ahead of need.
func (c *connections) closeUnused() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for conn, phase := range c.open {
		if phase.state == http.StateNew {
			_ = conn.Close()
		}
	}
}
