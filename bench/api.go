package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"maps"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/valyala/fasthttp"

	"github.com/percent/percent/internal/web"
)

func init() {
	register("api", apiSuite)
	register("startup", startupSuite)
}

func startupSuite() {
	empty := build("empty", "")
	start := func(name, path string, floor float64) comparison {
		return comparison{
			name:     "`encode 'a b'`, " + name,
			peerName: "an empty Go program",
			floor:    floor,
			ours:     program(path, os.DevNull, "encode", "a b"),
			peer:     program(empty, os.DevNull),
		}
	}
	// Where there is a C compiler, package net links the C library unless told not to.
	compare("Start-up", start("built with `-tags netgo`", percentProgram(), 0.455), start("built without", build("../cmd/percent", ""), 0))
}

func apiSuite() {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	api := serveOnLoopback(ctx, web.NewHandler(web.Config{}))
	empty := serveOnLoopback(ctx, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	urls := corpusLines("fsst/urls2.txt")[:2000]

	against := func(operation string, floor float64, options map[string]any) comparison {
		bodies := requestBodies(urls, options)
		name := "`/api/v1/" + operation + "`"
		if options != nil {
			name += " with `" + string(must(json.Marshal(options))) + "`"
		}
		return comparison{
			name: name, peerName: "an empty net/http handler", floor: floor, values: len(bodies),
			ours: postAll(api, operation, bodies), peer: postAll(empty, operation, bodies),
		}
	}
	compare("The API on loopback: time per request, over 8 connections",
		against("encode", 0.5, nil),
		against("encode", 0.5, map[string]any{"set": "form"}),
		against("normalize", 0, nil),
		against("explain", 0, nil),
	)
	apiSizes(ctx, api)
}

// apiSizes holds each operation against a handler that only sends the body back.
func apiSizes(ctx context.Context, api *fasthttp.HostClient) {
	echo := serveOnLoopback(ctx, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { must(w.Write(must(io.ReadAll(r.Body)))) }))
	params := "q=" + strings.Join(encodeAll(strings.Fields(corpusText("udhr/fra.txt"))), "&q=") + "&"
	text := "https://example.com/?" + strings.Repeat(params, 8<<20/len(params)+1)

	printHeader("The API by size: time for one request", "Operation", "16 B", "1 KiB", "1 MB", "8 MB")
	for _, operation := range []string{"echo", "encode", "decode", "chars", "normalize", "parse", "explain"} {
		if !selected(operation) {
			continue
		}
		server, cells := api, []string{"`" + operation + "`"}
		if operation == "echo" {
			server, cells[0] = echo, "a net/http handler that echoes"
		}
		for _, size := range []int{16, 1 << 10, 1e6, 8e6} {
			if operation == "explain" && size > 1<<20 {
				cells = append(cells, "over its limit")
				continue
			}
			input := text[:max(strings.LastIndexByte(text[:size], '&'), 16)] // no escape is cut
			took := race(postAll(server, operation, requestBodies([]string{input}, nil)))[0]
			cells = append(cells, fmt.Sprintf("%.2f ms", took.Seconds()*1e3))
		}
		printRow(cells...)
	}
}

// serveOnLoopback returns a client of a new server. The client is fasthttp's,
// whose own small cost hides little of the server's.
func serveOnLoopback(ctx context.Context, handler http.Handler) *fasthttp.HostClient {
	listener := must(new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0"))
	go func() { check(web.Serve(ctx, listener, handler)) }()
	return &fasthttp.HostClient{Addr: listener.Addr().String()}
}

func requestBodies(inputs []string, options map[string]any) [][]byte {
	bodies := make([][]byte, len(inputs))
	for i, input := range inputs {
		fields := map[string]any{"input": input}
		maps.Copy(fields, options)
		bodies[i] = must(json.Marshal(fields))
	}
	return bodies
}

// postAll returns a pass that sends every body once.
func postAll(client *fasthttp.HostClient, operation string, bodies [][]byte) func() {
	const connections = 8
	return func() {
		var group sync.WaitGroup
		for first := range min(connections, len(bodies)) {
			group.Go(func() {
				var request fasthttp.Request
				var response fasthttp.Response
				request.Header.SetMethod(http.MethodPost)
				request.Header.SetContentType("application/json")
				request.SetRequestURI("http://" + client.Addr + "/api/v1/" + operation)
				for i := first; i < len(bodies); i += connections {
					request.SetBodyRaw(bodies[i])
					if check(client.Do(&request, &response)); response.StatusCode() != http.StatusOK {
						log.Panicf("%s: %.200s", operation, response.Body())
					}
				}
			})
		}
		group.Wait()
	}
}
