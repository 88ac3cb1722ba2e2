package cli

import (
	"github.com/spf13/cobra"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/links"
)

func newLinksCommand() *cobra.Command {
	d := new(documentRun)
	d.write = func(dst []byte, file string, link links.Link) []byte {
		if !d.json {
			return append(append(dst, link.URL...), '\n')
		}
		dst = job.AppendField(append(dst, '{'), job.OutputField, link.URL)
		return append(appendPlaceFields(append(dst, ','), file, link.Place(0)), "}\n"...)
	}
	command := &cobra.Command{
		Use:   "links [flags] [FILE...]",
		Short: "Print the links of plain text, Markdown, HTML or XML",
		Example: `  # without the punctuation around them
  $ echo '(see https://example.com/a). Or https://example.com/Tea_(drink).' | percent links
  https://example.com/a
  https://example.com/Tea_(drink)

  # where the links of a page lead
  $ percent links index.html | percent browser --base https://example.com/`,
		Long: "Each link is printed as its format means it, so &amp; in HTML comes out as &.\n\n" + documentsHelp,
		RunE: d.run,
	}
	d.addFlags(command, "write JSON Lines, with each link's file, line and column")
	return command
}
