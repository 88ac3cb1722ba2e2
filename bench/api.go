package main

import (
	"context"
	"log"
	"maps"
	"net"
	"net/http"
	"os"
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
			ours: postEach(api, operation, bodies, false), peer: postEach(empty, operation, bodies, false),
		}
	}
	compare("The API on loopback: time per request, over 8 connections",
		against("encode", 0.5, nil),
		against("encode", 0.5, map[string]any{"set": "form"}),
		against("normalize", 0, nil),
		against("explain", 0, nil),
	)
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
		bodies[i] = requestBody(fields)
	}
	return bodies
}

func requestBody(fields map[string]any) []byte { return must(json.Marshal(fields)) }

// postEach returns a pass that sends every body once.
func postEach(client *fasthttp.HostClient, operation string, bodies [][]byte, mayRefuse bool) func() {
	const connections = 8
	return func() {
		var group sync.WaitGroup
		for first := range min(connections, len(bodies)) {
			group.Go(func() {
				for i := first; i < len(bodies); i += connections {
					if status := statusOf(client, operation, bodies[i]); status != http.StatusOK && !mayRefuse {
						log.Panicf("%s: status %d for %.200s", operation, status, bodies[i])
					}
				}
			})
		}
		group.Wait()
	}
}

func statusOf(client *fasthttp.HostClient, operation string, body []byte) int {
	request, response := fasthttp.AcquireRequest(), fasthttp.AcquireResponse()
	defer fasthttp.ReleaseRequest(request)
	defer fasthttp.ReleaseResponse(response)
	request.Header.SetMethod(http.MethodPost)
	request.Header.SetContentType("application/json")
	request.SetRequestURI("http://" + client.Addr + "/api/v1/" + operation)
	request.SetBodyRaw(body)
	check(client.Do(request, response))
	return response.StatusCode()
}
