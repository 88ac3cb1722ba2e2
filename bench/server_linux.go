package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/percent/percent/internal/call"
	"github.com/percent/percent/internal/ops"
)

func init() { register("server", serverSuite) }

// serverSuite measures the peak memory of "percent serve" under the costliest requests that we know.
func serverSuite() {
	printHeader("The server's peak memory, by operation: two requests at once", "Operation", "Peak", "Longest wait for the two")
	for _, op := range ops.All() {
		if !selected(op.Name) {
			continue
		}
		var longest time.Duration
		peak := serverPeak(func(addr string) {
			for _, body := range costlyBodies(op) {
				start := time.Now()
				var group sync.WaitGroup
				for range 2 {
					group.Go(func() {
						response := must(http.Post("http://"+addr+"/api/v1/"+call.Path(op)+"?envelope=true", "", bytes.NewReader(body)))
						must(io.Copy(io.Discard, response.Body))
						check(response.Body.Close())
					})
				}
				group.Wait()
				longest = max(longest, time.Since(start))
			}
		})
		printRow("`"+op.Name+"`", peak, fmt.Sprintf("%.1f s", longest.Seconds()))
	}

	printHeader("The server's peak memory, with 1,000 clients that stall", "Each client", "Peak")
	for _, client := range stallingClients() {
		if selected(client.name) {
			printRow(client.name, serverPeak(func(addr string) { stall(addr, client) }))
		}
	}
	if selected("any") {
		printRow("any of these", serverPeak(func(addr string) { stall(addr, stallingClients()...) }))
	}
}

// costlyBodies fills each field in turn, up to the limits, with text that has the most pieces or grows the most.
func costlyBodies(op *ops.Op) (bodies [][]byte) {
	add := func(example ops.Example, field string, value any) {
		fields := call.ExampleRequest(op, example)
		fields[field] = value
		bodies = append(bodies, must(json.Marshal(fields)))
	}
	const room = call.MaxRequest - 1000
	for _, text := range [][2]string{{"/?", "a&"}, {"/", "%"}, {"/", "/"}, {"/?a=", "%01"}, {"http://", "é"}, {"/?a=%2F%3Fa=%252F%253Fa=", "\x7f"}, {`{`, `"a":[0],`}} {
		for _, size := range []int{1<<20 - 100, room * len(text[1]) / (len(must(json.Marshal(text[1]))) - 2)} {
			if call.InputFields(op) != nil {
				add(op.Examples[0], call.InputField, text[0]+strings.Repeat(text[1], size/len(text[1])))
			}
		}
	}
	for _, option := range ops.Options(op.NewOptions()) {
		switch option.Value.(type) {
		case *bool:
		case *[]string:
			add(op.Examples[0], option.Name, slices.Repeat([]string{"a=" + strings.Repeat("%", room/100_000-len(`"a=",`))}, 100_000))
			add(op.Examples[0], option.Name, slices.Repeat([]string{""}, room/len(`"",`)))
		default:
			add(op.Examples[0], option.Name, strings.Repeat("/%", room/2))
		}
	}
	return bodies
}

type stallingClient struct {
	name  string
	sends []byte
}

func stallingClients() []stallingClient {
	request := func(operation string, declared int, body string) []byte {
		return fmt.Appendf(nil, "POST /api/v1/%s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", operation, declared, body)
	}
	whole := func(operation string, size int) []byte {
		body := `{"input":"` + strings.Repeat("%", size) + `"}`
		return request(operation, len(body), body)
	}
	headers := []byte("POST /api/v1/encode HTTP/1.1\r\nHost: localhost\r\n")
	for i := int64(0); len(headers) < 20_000; i++ {
		headers = append(strconv.AppendInt(headers, i, 36), ":\n"...)
	}
	return []stallingClient{
		{"only declares 8 MiB", request("encode", call.MaxRequest, "")},
		{"sends 8 MiB but for the last byte", request("encode", call.MaxRequest, strings.Repeat(" ", call.MaxRequest-1))},
		{"sends 4,000 headers and no end", headers},
		{"never reads the answer for 8 MB", whole("encode", 8e6)},
		{"never reads the answers of `sets` for 30 kB", bytes.Repeat(whole("sets", 30e3), 8)},
	}
}

// stall sends on many connections, and reads from none.
func stall(addr string, clients ...stallingClient) {
	const stalled = 2 * time.Second
	var group sync.WaitGroup
	for i := range 1000 {
		group.Go(func() {
			conn := must(net.Dial("tcp", addr))
			check(conn.SetDeadline(time.Now().Add(stalled)))
			_, _ = conn.Write(clients[i%len(clients)].sends) // the server need not take it all
			time.Sleep(stalled)
			check(conn.Close())
		})
	}
	group.Wait()
}

// serverPeak starts a server for the clients, and returns the most memory that it used.
func serverPeak(clients func(addr string)) string {
	command := exec.Command(percentProgram(), "serve", "--addr", "127.0.0.1:0")
	command.Env, command.Stderr = append(os.Environ(), "GOMAXPROCS=8"), os.Stderr
	stdout := bufio.NewReader(must(command.StdoutPipe()))
	check(command.Start())
	clients(strings.Trim(strings.TrimPrefix(must(stdout.ReadString('\n')), "http:"), "/\n"))
	peak := peakOf(command.Process)
	check(command.Process.Signal(os.Interrupt))
	check(command.Wait())
	return fmt.Sprintf("%d MiB", peak>>20)
}
