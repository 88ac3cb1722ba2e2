// Command tableloop is the peer of the percent command on tables and logs: what
// a Go programmer would write with encoding/csv, encoding/json and net/url. Its
// argument names the job.
package main

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"log"
	"net/url"
	"os"
	"slices"
	"strings"
)

var (
	in  = bufio.NewReaderSize(os.Stdin, 64<<10)
	out = bufio.NewWriterSize(os.Stdout, 64<<10)
)

func main() {
	switch os.Args[1] {
	case "csv":
		eachRow(func(row []string, u *url.URL, column int) []string {
			row[column] = u.String()
			return row
		})
	case "csv-columns":
		eachRow(func(row []string, u *url.URL, _ int) []string { return append(row, u.Hostname(), u.Query().Get("id")) })
	case "csv-base":
		eachRow(func(row []string, u *url.URL, column int) []string {
			if base, err := url.Parse(row[0]); err == nil {
				row[column] = base.ResolveReference(u).String()
			}
			return row
		})
	case "jsonl":
		jsonLines()
	case "combined":
		searchTerms()
	}
	check(out.Flush())
}

// eachRow copies a table, with a change to each row whose URL can be parsed.
func eachRow(change func(row []string, u *url.URL, column int) []string) {
	reader, writer := csv.NewReader(in), csv.NewWriter(out)
	reader.ReuseRecord, reader.LazyQuotes = true, true
	row, err := reader.Read()
	column := slices.Index(row, "url")
	for ; err == nil; row, err = reader.Read() {
		if u, err := url.Parse(row[column]); err == nil {
			row = change(row, u, column)
		}
		check(writer.Write(row))
	}
	check(err)
	writer.Flush()
}

// jsonLines keeps the other fields as raw messages, so that their numbers are not rounded.
func jsonLines() {
	decoder, encoder := json.NewDecoder(in), json.NewEncoder(out)
	for row := (map[string]json.RawMessage{}); decoder.More(); clear(row) {
		var text string
		check(decoder.Decode(&row))
		check(json.Unmarshal(row["url"], &text))
		if u, err := url.Parse(text); err == nil {
			row["url"], err = json.Marshal(u.String())
			check(err)
		}
		check(encoder.Encode(row))
	}
}

func searchTerms() {
	for lines := bufio.NewScanner(in); lines.Scan(); {
		_, request, _ := strings.Cut(lines.Text(), `] "`)
		_, target, _ := strings.Cut(request, " ")
		target, _, _ = strings.Cut(target, " ")
		if u, err := url.ParseRequestURI(target); err == nil {
			_, _ = out.WriteString(u.Query().Get("q")) // Flush reports a failure
		}
		_ = out.WriteByte('\n')
	}
}

func check(err error) {
	if err != nil && !errors.Is(err, io.EOF) {
		log.Fatal(err)
	}
}
