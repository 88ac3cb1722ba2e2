// Command percent encodes, decodes and explains percent-escapes and URLs.
// Run "percent --help" for its subcommands.
package main

import (
	"os"

	"github.com/percent/percent/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
