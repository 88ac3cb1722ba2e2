package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/signal"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/percent/percent/internal/ops"
	"github.com/percent/percent/internal/web"
)

const defaultAddr = "127.0.0.1:8080"

func newServeCommand() *cobra.Command {
	var addr *string
	var hosts []string
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the calculator page and the JSON API on this machine",
		Example: `  # open the address that it prints
  $ percent serve
  http://127.0.0.1:8080/

  # any free port
  $ percent serve --addr 127.0.0.1:0`,
		Long: `Every command but links and lint is at POST /api/v1/COMMAND, and /openapi.json
describes them. The server reads no files, fetches nothing and logs no input.
Ctrl-C stops it.`,
		Args: func(_ *cobra.Command, operands []string) error {
			if len(operands) > 0 {
				return errors.New("serve takes no operand; give the address to listen on with --addr")
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			return serve(command, *cmp.Or(addr, new(defaultAddr)), hosts)
		},
	}
	addOption(command, ops.Option{Name: "addr", Arg: "HOST:PORT", Doc: "listen here; port 0 picks a free one (default " + defaultAddr + ")", Value: &addr}, nil)
	command.Flags().StringArrayVar(&hosts, "allow-host", nil, "also answer requests whose Host is `NAME`; repeatable")
	return command
}

func serve(command *cobra.Command, addr string, hosts []string) error {
	// The errors of package net repeat the address, which may be a URL with a password.
	host, port, err := net.SplitHostPort(addr)
	if _, badPort := strconv.ParseUint(port, 10, 16); err != nil || badPort != nil || strings.ContainsAny(host, "/@?=") {
		return errors.New("write --addr as HOST:PORT, such as 127.0.0.1:8080")
	}
	if host != "" {
		hosts = append(hosts, host)
	}
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal does not wait

	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	defer listener.Close() //nolint:errcheck // Serve has closed it, unless printing failed

	shown := listener.Addr().String()
	if bound, ok := listener.Addr().(*net.TCPAddr); ok && bound.IP.IsUnspecified() {
		shown = fmt.Sprint("localhost:", bound.Port)
	}
	if _, err := fmt.Fprintf(command.OutOrStdout(), "http://%s/\n", shown); err != nil {
		return err
	}
	debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), web.MemoryTarget)) // a lower GOMEMLIMIT stands
	return web.Serve(ctx, listener, web.NewHandler(web.Config{Hosts: hosts}))
}
