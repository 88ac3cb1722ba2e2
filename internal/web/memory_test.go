package web

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/percent/percent/internal/call"
	"github.com/percent/percent/internal/ops"
)

var longBody = `{"input":"` + strings.Repeat("a", 2<<20) + `"}`

func TestADeclaredLengthCostsNothing(t *testing.T) {
	handler()
	r := newPost("encode", iotest.ErrReader(io.ErrUnexpectedEOF))
	r.ContentLength = call.MaxRequest
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	w := send(r)
	runtime.ReadMemStats(&after)
	wantProblem(t, w, http.StatusBadRequest, "cut short")
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 1<<20 {
		t.Errorf("allocated %d bytes", allocated)
	}
}

func TestLongRequestsWaitTheirTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		encode := endpoint{ops.All()[0], newMemory()}
		start := func(ctx context.Context, body string) *httptest.ResponseRecorder {
			w := httptest.NewRecorder()
			w.Code = 0
			go encode.ServeHTTP(w, newPost("encode", strings.NewReader(body)).WithContext(ctx))
			synctest.Wait()
			return w
		}
		var running share
		encode.memory.reserveWork(t.Context(), &running, call.MaxRequest)

		ctx, leave := context.WithCancel(t.Context())
		impatient, patient, short := start(ctx, longBody), start(t.Context(), longBody), start(t.Context(), `{"input":"a"}`)
		if impatient.Code != 0 || patient.Code != 0 || short.Code != http.StatusOK {
			t.Fatalf("beside a long request: %d, %d and %d", impatient.Code, patient.Code, short.Code)
		}
		leave()
		synctest.Wait()
		wantProblem(t, impatient, http.StatusServiceUnavailable, "busy")

		running.release()
		synctest.Wait()
		if patient.Code != http.StatusOK {
			t.Errorf("after the long request: %d", patient.Code)
		}
		if m := encode.memory; !m.bodies.TryAcquire(bodiesBudget) || !m.shortWork.TryAcquire(shortWorkBudget) || !m.longWork.TryAcquire(longWorkBudget) {
			t.Error("a share was not given back")
		}
	})
}

func TestIdleConnectionsKeepNoClientOut(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	go Serve(t.Context(), listener, handler()) //nolint:errcheck // it ends with the test
	kept := 0
	for range maxConnections + 10 {
		conn, err := net.Dial("tcp", listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		fmt.Fprint(conn, "GET /icon.svg HTTP/1.1\r\nHost: localhost\r\n\r\n")
		response, err := http.ReadResponse(bufio.NewReader(conn), nil)
		if err != nil {
			t.Fatal(err)
		}
		if response.Body.Close(); !response.Close {
			kept++
		}
	}
	if kept != keptConnections {
		t.Errorf("%d connections were kept alive", kept)
	}
}

func TestStalledClientsMakeRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conns := connections{open: map[net.Conn]phase{}}
		var expired atomic.Int32
		stall := func() {
			conn, _ := net.Pipe()
			t.Cleanup(func() { conn.Close() })
			conns.track(conn, http.StateActive)
			go func() {
				if _, err := conn.Read(make([]byte, 1)); errors.Is(err, os.ErrDeadlineExceeded) {
					expired.Add(1)
				}
			}()
		}
		ctx, stop := context.WithCancel(t.Context())
		go conns.expireStalled(ctx)
		for range maxConnections - 1 {
			stall()
		}
		time.Sleep(5 * stallTime)
		whileRoom := expired.Load()

		stall()
		time.Sleep(stallTime / 2)
		if whileRoom != 0 || expired.Load() != maxConnections-1 {
			t.Errorf("%d timed out while there was room, and %d once there was none", whileRoom, expired.Load())
		}
		stop()
		time.Sleep(stallTime)
	})
}
